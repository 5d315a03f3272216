/// @file
/// Reads config.json, as transformers 4 or 5 writes it. An absent key has the value
/// that transformers gives it.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "../../../common/json.hpp"
#include "../config.hpp"

namespace llama {

/// The most that any size may be, so that the kernels' `int`s hold.
constexpr int largest_size = 1 << 20;

/// The longest input of a matrix, which must fit in shared memory as floats.
constexpr int longest_row = 57'000;

/// Reads a size, which is `usual` if it is not given.
inline int size_or(const book::Json& value, int usual, int most = largest_size) {
  return value.given() ? value.whole_number(1, most) : usual;
}

/// Reads the length of a text, which is `usual` if it is not given.
inline int length_or(const book::Json& value, int usual) {
  return size_or(value, usual, std::numeric_limits<int>::max());
}

/// Reads a number from 10^-20 to 10^20, far from where a float gives out.
inline double positive(const book::Json& value) {
  if (value.number() < 1e-20 || value.number() > 1e20) {
    value.must_be("from 1e-20 to 1e20");
  }
  return value.number();
}

/// Refuses, by name, each thing that would make this another network than ours.
inline void require_llama(const book::Json& file) {
  const std::string_view type = file["model_type"].text();
  if (type != "llama" && type != "mistral") {
    file["model_type"].refuse("is " + book::in_quotes(type) +
                              ", but only 'llama' and 'mistral' are supported");
  }
  if (file["quantization_config"].given() || file["quantization"].given()) {
    file[file["quantization"].given() ? "quantization" : "quantization_config"].refuse(
        "is there, but quantised checkpoints are not supported: use BF16, F16 or F32");
  }
  for (const char* key : {"attention_bias", "mlp_bias"}) {
    if (file[key].flag_or(false)) {
      file[key].refuse("is true, but biases are not supported");
    }
  }
  if (!file["is_causal"].flag_or(true)) {
    file["is_causal"].refuse("is false, but only causal attention is supported");
  }
  const std::string_view activation = file["hidden_act"].text_or("silu");
  if (activation != "silu" && activation != "swish") {
    file["hidden_act"].refuse("is " + book::in_quotes(activation) +
                              ", but only 'silu' is supported");
  }
}

// begin: llama3
/// Llama 3.1's scaling slows only the pairs that made few turns in the old context.
inline double llama3_frequency(double frequency, const book::Json& rope,
                               int old_context) {
  const double turns = frequency * old_context / (2 * std::numbers::pi);
  const double few = positive(rope["low_freq_factor"]);
  const double many = positive(rope["high_freq_factor"]);
  if (many < few) {
    rope["high_freq_factor"].must_be("at least low_freq_factor");
  }
  const double kept = turns >= many  ? 1
                      : turns <= few ? 0
                                     : (turns - few) / (many - few);
  return kept * frequency + (1 - kept) * frequency / positive(rope["factor"]);
}
// end: llama3

/// Works out Config::frequencies. Version 4 writes `rope_theta` and `rope_scaling`, and
/// version 5 puts both in `rope_parameters`.
inline std::vector<float> read_frequencies(const book::Json& file,
                                           const Config& config) {
  const bool old =
      file["rope_scaling"].given() && !file["rope_scaling"].members().empty();
  const book::Json rope = file[old ? "rope_scaling" : "rope_parameters"];
  const auto either = [&](const char* key) {
    return rope[key].given() ? rope[key] : file[key];
  };
  if (const book::Json part = either("partial_rotary_factor");
      part.given() && part.number() != 1) {
    part.refuse("is not 1, but rotating only a part of each head is not supported");
  }
  const book::Json named = rope[rope["rope_type"].given() ? "rope_type" : "type"];
  const std::string_view type = named.text_or("default");
  if (type != "default" && type != "linear" && type != "llama3") {
    named.refuse("is " + book::in_quotes(type) +
                 ", but only 'default', 'linear' and 'llama3' are supported");
  }
  const book::Json given_theta = either("rope_theta");
  const double theta = given_theta.given() ? positive(given_theta) : 10'000;
  const char* original = "original_max_position_embeddings";
  const int old_context =
      length_or(file[original], length_or(rope[original], config.context));
  std::vector<float> frequencies;
  // begin: frequencies
  for (int pair = 0; pair < config.head_width / 2; ++pair) {
    double frequency = std::pow(theta, -2.0 * pair / config.head_width);
    if (type == "linear") {
      frequency /= positive(rope["factor"]);
    } else if (type == "llama3") {
      frequency = llama3_frequency(frequency, rope, old_context);
    }
    frequencies.push_back(frequency);
  }
  // end: frequencies
  return frequencies;
}

/// Reads an `eos_token_id`: a number or a list. Null stands for none, as does -1.
inline std::vector<int> read_stop_tokens(const book::Json& given) {
  std::vector<int> tokens;
  for (const book::Json& each :
       given.is_list() ? given.elements() : std::vector{given}) {
    if (each.given() && each.number() != -1) {
      tokens.push_back(each.whole_number(0, largest_size));
    }
  }
  return tokens;
}

/// Reads the content of a config.json.
/// @throws book::InputError If it is damaged, or describes what the kernels cannot do.
inline Config read_config(const book::Json& file) {
  require_llama(file);
  const bool mistral = file["model_type"].text() == "mistral";
  Config config;
  config.layers = size_or(file["num_hidden_layers"], 32);
  config.width = size_or(file["hidden_size"], 4096, longest_row);
  config.hidden =
      size_or(file["intermediate_size"], mistral ? 14336 : 11008, longest_row);
  config.heads = size_or(file["num_attention_heads"], 32, longest_row);
  const book::Json key_heads = file["num_key_value_heads"];
  config.key_heads =
      size_or(key_heads, mistral && key_heads.absent() ? 8 : config.heads);
  config.head_width = size_or(file["head_dim"], config.width / config.heads);
  config.vocabulary = size_or(file["vocab_size"], 32'000);
  config.context = length_or(file["max_position_embeddings"], mistral ? 131'072 : 2048);
  config.epsilon = file["rms_norm_eps"].given() ? positive(file["rms_norm_eps"]) : 1e-6;
  config.tied = file["tie_word_embeddings"].flag_or(false);

  if (config.heads % config.key_heads != 0) {
    key_heads.refuse("is " + std::to_string(config.key_heads) +
                     ", which does not divide num_attention_heads");
  }
  if (config.head_width % 2 != 0 || config.head_width < 2 || config.head_width > 256) {
    file["head_dim"].refuse("comes to " + std::to_string(config.head_width) +
                            ", but only even sizes from 2 to 256 are supported");
  }
  if (config.heads * config.head_width > longest_row) {
    file["num_attention_heads"].refuse("times head_dim must be at most " +
                                       std::to_string(longest_row));
  }
  config.frequencies = read_frequencies(file, config);
  // A sliding window hides nothing until the text is longer than it.
  const book::Json given = file["sliding_window"];
  const int window =
      length_or(given, mistral && given.absent() ? 4096 : config.context);
  if (window < config.context) {
    config.context = window;
    config.context_key = "sliding_window";
  }
  const book::Json stops = file["eos_token_id"];
  config.stop_tokens = stops.absent() ? std::vector{2} : read_stop_tokens(stops);
  return config;
}

}  // namespace llama
