/// @file
/// Turns text into tokens and back, as a checkpoint's tokenizer.json says.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../../../common/json.hpp"
#include "../../../common/utf8.hpp"
#include "added_tokens.hpp"
#include "byte_pairs.hpp"
#include "detokenizer.hpp"
#include "folder.hpp"
#include "pre_tokenizer.hpp"
#include "spelling.hpp"

namespace llama {

/// A byte-pair tokenizer, either byte-level or in the style of SentencePiece. It
/// ignores the file's `padding` and `truncation`, which are for batches.
class Tokenizer {
 public:
  /// Reads the tokenizer.json in a checkpoint's folder, and any further tokens that
  /// tokenizer_config.json adds.
  /// @throws book::InputError If it is damaged, or has a step that is not supported.
  explicit Tokenizer(const std::string& folder)
      : Tokenizer(book::Json::read(Folder(folder).file("tokenizer.json"))) {
    const Folder files(folder);
    if (files.has("tokenizer_config.json")) {
      add_further_tokens(book::Json::read(files.file("tokenizer_config.json")));
    }
  }

  /// The same, from the file's content.
  explicit Tokenizer(const book::Json& file)
      : byte_pairs_(file["model"]),
        normaliser_(file["normalizer"]),
        pre_tokenizer_(file["pre_tokenizer"]),
        detokenizer_(file["decoder"]) {
    for (const auto& [spelling, number] : byte_pairs_.numbers()) {
      name(number, spelling);
    }
    if (file["added_tokens"].given()) {
      for (const book::Json& entry : file["added_tokens"].elements()) {
        add_token(entry, entry["id"].whole_number(0, last_token));
      }
    }
    for (const book::Json& step : steps_of(file["post_processor"], "processors")) {
      if (step["type"].text() == "TemplateProcessing") {
        read_template(step);
      } else if (step["type"].text() != "ByteLevel") {  // That one changes no token.
        unsupported(step["type"]);
      }
    }
  }

  /// One more than the greatest number that encode() can return.
  int size() const {
    return spellings_.size();
  }

  /// The tokens of a text, after any that the file puts first, such as a BOS.
  /// @throws book::InputError If the text is not UTF-8.
  std::vector<int> encode(std::string_view text) const {
    std::u32string characters;
    if (const std::size_t valid = book::from_utf8(text, characters);
        valid < text.size()) {
      throw book::InputError("The prompt is not UTF-8: byte " +
                             std::to_string(valid + 1) +
                             " does not begin a valid character.");
    }
    std::vector<int> tokens = opening_;
    added_.encode(characters, tokens, [&](const std::u32string& raw, bool opens_text) {
      const auto encode_words = [&](const std::u32string& stretch, bool opens) {
        for (const std::u32string& word :
             pre_tokenizer_(stretch, opens_text && opens)) {
          byte_pairs_.encode(word, tokens);
        }
      };
      added_once_normalised_.encode(normaliser_(raw), tokens, encode_words);
    });
    tokens.insert(tokens.end(), closing_.begin(), closing_.end());
    return tokens;
  }

  /// The bytes of a whole text. They need not be valid UTF-8, since a token may hold
  /// part of a character. A special token gives nothing, and nor does a number with no
  /// token. The result for a text begins with that for any start of it.
  std::string decode(std::span<const int> tokens) const {
    std::string bytes;
    bool opens = true;
    for (const int token : tokens) {
      if (token >= 0 && token < size() && !spellings_[token].empty()) {
        bytes += detokenizer_(spellings_[token], opens);
        opens = false;
      }
    }
    return bytes;
  }

 private:
  void name(int number, std::string_view spelling) {
    spellings_.resize(std::max(size(), number + 1));
    spellings_[number] = spelling;
  }

  /// The file lists them under their numbers. One that is known already stays as it is.
  void add_further_tokens(const book::Json& file) {
    if (!file["added_tokens_decoder"].given()) {
      return;
    }
    for (const book::Json& entry : file["added_tokens_decoder"].members()) {
      const std::string key(entry.key());
      int number = -1;
      const char* end = key.data() + key.size();
      if (std::from_chars(key.data(), end, number).ptr != end || number < 0 ||
          number > last_token) {
        entry.refuse("must be listed under the number of a token");
      }
      if (!added_numbers_.contains(number)) {
        add_token(entry, number);
      }
    }
  }

  void add_token(const book::Json& entry, int number) {
    added_numbers_.insert(number);
    const bool special = entry["special"].flag_or(false);
    const bool normalised = entry["normalized"].flag_or(!special);
    const std::u32string content = characters_of(entry["content"]);
    const std::u32string spelling = normalised ? normaliser_(content) : content;
    (normalised ? added_once_normalised_ : added_).add(entry, spelling, number);
    name(number, special ? "" : book::to_utf8(spelling));
  }

  /// A template lists the special tokens that go before and after a text.
  void read_template(const book::Json& step) {
    std::vector<int> around[2];
    int texts = 0;
    for (const book::Json& piece : step["single"].elements()) {
      if (piece["Sequence"].given()) {
        ++texts;
        continue;
      }
      const std::string_view spelling = piece["SpecialToken"]["id"].text();
      for (const book::Json& number :
           step["special_tokens"][spelling]["ids"].elements()) {
        around[texts > 0].push_back(number.whole_number(0, last_token));
        spellings_.resize(std::max(size(), around[texts > 0].back() + 1));
      }
      if (around[0].size() + around[1].size() > 64) {
        step["single"].refuse("adds more than 64 tokens");
      }
    }
    if (texts != 1) {
      step["single"].refuse("must hold the text once");
    }
    opening_.insert(opening_.begin(), around[0].begin(), around[0].end());
    closing_.insert(closing_.end(), around[1].begin(), around[1].end());
  }

  BytePairs byte_pairs_;
  Normaliser normaliser_;
  PreTokenizer pre_tokenizer_;
  Detokenizer detokenizer_;
  AddedTokens added_;
  AddedTokens added_once_normalised_;
  std::set<int> added_numbers_;
  std::vector<int> opening_;
  std::vector<int> closing_;
  std::vector<std::string> spellings_;  // Empty for a special token, or for none.
};

}  // namespace llama
