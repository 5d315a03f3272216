/// @file
/// The stages of tokenizer.json that come before byte-pair encoding. The normaliser
/// changes characters, and the pre-tokenizer cuts them into words.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../../../common/json.hpp"
#include "spelling.hpp"
#include "words.hpp"

namespace llama {

/// Llama 2's normaliser, which marks the spaces and the start of a text.
class Normaliser {
 public:
  /// @throws book::InputError If the stage has any step but `Prepend` and `Replace`.
  explicit Normaliser(const book::Json& stage) {
    for (const book::Json& step : steps_of(stage, "normalizers")) {
      if (step["type"].text() == "Prepend") {
        steps_.emplace_back(U"", one_character(step, "prepend"));
      } else if (step["type"].text() == "Replace") {
        const std::u32string from = one_character(step["pattern"], "String");
        steps_.emplace_back(from, one_character(step, "content"));
      } else {
        unsupported(step["type"]);
      }
    }
  }

  /// Normalises a text that is not empty.
  std::u32string operator()(std::u32string text) const {
    for (const auto& [from, to] : steps_) {
      text = from.empty() ? text.insert(0, to) : replaced(text, from, to);
    }
    return text;
  }

 private:
  std::vector<std::pair<std::u32string, std::u32string>> steps_;
};

/// Cuts a text into words, spelt as the vocabulary spells them.
class PreTokenizer {
 public:
  using Words = std::vector<std::u32string>;  ///< None is empty.

  /// @throws book::InputError If the stage has a step that is not written out here.
  explicit PreTokenizer(const book::Json& stage) {
    for (const book::Json& step : steps_of(stage, "pretokenizers")) {
      const std::string_view type = step["type"].text();
      if (type == "Split") {
        steps_.push_back(split(step));
      } else if (type == "Digits") {
        steps_.push_back(digits(step));
      } else if (type == "ByteLevel") {
        steps_.push_back(byte_level(step));
      } else if (type == "Metaspace") {
        steps_.push_back(metaspace(step));
      } else {
        unsupported(step["type"]);
      }
    }
  }

  /// Cuts a text that is not empty.
  /// @param text The characters between two added tokens.
  /// @param opens True if nothing comes before them.
  Words operator()(const std::u32string& text, bool opens) const {
    Words words{text};
    for (const Step& step : steps_) {
      Words finer;
      for (const std::u32string& word : words) {
        for (std::u32string& part : step(word, opens && finer.empty())) {
          finer.push_back(std::move(part));
        }
      }
      words = std::move(finer);
    }
    return words;
  }

 private:
  using Step = std::function<Words(const std::u32string& text, bool opens)>;

  static Words cut(Text text, const std::function<std::size_t(Text)>& first_word) {
    Words words;
    while (!text.empty()) {
      words.emplace_back(text.substr(0, first_word(text)));
      text.remove_prefix(words.back().size());
    }
    return words;
  }

  static Step split(const book::Json& step) {
    const std::string_view pattern = step["pattern"]["Regex"].text_or("");
    if (pattern != llama3_pattern && pattern != gpt2_pattern) {
      step["pattern"].refuse(
          "is neither Llama 3's nor GPT-2's, so it is not supported");
    }
    if (step["behavior"].text() != "Isolated") {
      unsupported(step["behavior"]);
    }
    if (step["invert"].flag_or(false)) {
      step["invert"].must_be("false");
    }
    const auto rule = pattern == llama3_pattern ? llama3_word : gpt2_word;
    return [=](const std::u32string& text, bool) { return cut(text, rule); };
  }

  static Step digits(const book::Json& step) {
    const bool singly = step["individual_digits"].flag_or(false);
    return [=](const std::u32string& text, bool) {
      return cut(text, [=](Text rest) { return digits_word(rest, singly); });
    };
  }

  static Step byte_level(const book::Json& step) {
    const bool prefix = step["add_prefix_space"].flag_or(true);
    const bool cuts = step["use_regex"].flag_or(true);
    return [=](const std::u32string& text, bool) {
      const std::u32string whole = prefix && text[0] != ' ' ? U' ' + text : text;
      Words words = cuts ? cut(whole, gpt2_word) : Words{whole};
      for (std::u32string& word : words) {
        word = to_byte_alphabet(word);
      }
      return words;
    };
  }

  static Step metaspace(const book::Json& step) {
    const std::u32string mark = one_character(step, "replacement");
    const bool always = prepend_scheme(step) == "always";
    const bool first = prepend_scheme(step) == "first";
    const bool cuts = step["split"].flag_or(true);
    return [=](const std::u32string& text, bool opens) {
      std::u32string whole = replaced<std::u32string>(text, U" ", mark);
      if ((always || (first && opens)) && !whole.starts_with(mark)) {
        whole.insert(0, mark);
      }
      return cut(whole,
                 [&](Text rest) { return cuts ? rest.find(mark, 1) : Text::npos; });
    };
  }

  std::vector<Step> steps_;
};

}  // namespace llama
