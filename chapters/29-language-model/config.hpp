/// @file
/// The sizes of a Llama-style model, and how its tensors reach the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace llama {

/// What config.json says. The comments give its names for each.
struct Config {
  int layers = 0;      ///< `num_hidden_layers`
  int width = 0;       ///< `hidden_size`: the floats that stand for one token.
  int hidden = 0;      ///< `intermediate_size`: the width inside the MLP.
  int heads = 0;       ///< `num_attention_heads`
  int key_heads = 0;   ///< `num_key_value_heads`, which divides `heads`.
  int head_width = 0;  ///< `head_dim`, which is even, and at most 256.
  int vocabulary = 0;  ///< `vocab_size`
  int context = 0;     ///< `max_position_embeddings`
  float epsilon = 0;   ///< `rms_norm_eps`
  bool tied = false;   ///< `tie_word_embeddings`: the embeddings also make the logits.
  /// The radians that each pair of a head turns for each position, from `rope_theta`
  /// and `rope_scaling`. There are `head_width / 2`.
  std::vector<float> frequencies = {};
  std::vector<int> stop_tokens = {};  ///< `eos_token_id`
  /// The setting that limits `context`.
  const char* context_key = "max_position_embeddings";
};

/// Returns the tensor with one of Hugging Face's names, such as
/// "model.layers.0.mlp.up_proj.weight", row by row, as the bits of BF16 numbers. A
/// vector has one row.
using Tensors = std::function<std::vector<std::uint16_t>(
    const std::string& name, std::size_t rows, std::size_t columns)>;

}  // namespace llama
