/// @file
/// The same model on the host, in double precision, straight from its definition.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "config.hpp"

namespace llama {

/// Takes a text one token at a time. It keeps every tensor, so it suits small models.
class Reference {
 public:
  using Vector = std::vector<double>;  ///< One token's numbers.

  /// Starts with no text.
  Reference(Config config, Tensors tensors)
      : config_(std::move(config)),
        tensors_(std::move(tensors)),
        keys_(config_.layers),
        values_(config_.layers) {}

  /// Adds a token to the text, and returns the logits of the one after it.
  Vector feed(int token) {
    const int width = config_.width;
    const float* row = &tensor(embeddings, config_.vocabulary, width)[token * width];
    // begin: model
    Vector residual(row, row + width);
    for (int layer = 0; layer < config_.layers; ++layer) {
      const std::string name = "model.layers." + std::to_string(layer) + ".";
      Vector input = normalised(residual, name + "input_layernorm.weight");
      add(residual, attention(input, layer, name + "self_attn."));
      input = normalised(residual, name + "post_attention_layernorm.weight");
      add(residual, mlp(input, name + "mlp."));
    }
    return times(config_.tied ? embeddings : "lm_head.weight", config_.vocabulary,
                 normalised(residual, "model.norm.weight"));
    // end: model
  }

 private:
  static constexpr const char* embeddings = "model.embed_tokens.weight";

  const std::vector<float>& tensor(const std::string& name, int rows, int columns) {
    std::vector<float>& floats = floats_[name];
    if (floats.empty()) {
      for (const std::uint32_t bits : tensors_(name, rows, columns)) {
        floats.push_back(std::bit_cast<float>(bits << 16));
      }
    }
    return floats;
  }

  Vector times(const std::string& name, int rows, const Vector& input) {
    const float* weight = tensor(name, rows, input.size()).data();
    Vector output(rows);
    for (double& sum : output) {
      for (const double *x = input.data(), *end = x + input.size(); x != end; ++x) {
        sum += *weight++ * *x;
      }
    }
    return output;
  }

  static void add(Vector& residual, const Vector& change) {
    for (std::size_t i = 0; i < residual.size(); ++i) {
      residual[i] += change[i];
    }
  }

  Vector normalised(Vector x, const std::string& name) {
    const std::vector<float>& gains = tensor(name, 1, x.size());
    double squares = 0;
    for (const double element : x) {
      squares += element * element;
    }
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] *= gains[i] / std::sqrt(squares / x.size() + config_.epsilon);
    }
    return x;
  }

  // begin: mlp
  Vector mlp(const Vector& input, const std::string& name) {
    const Vector gate = times(name + "gate_proj.weight", config_.hidden, input);
    Vector up = times(name + "up_proj.weight", config_.hidden, input);
    for (int i = 0; i < config_.hidden; ++i) {
      up[i] *= gate[i] / (1 + std::exp(-gate[i]));
    }
    return times(name + "down_proj.weight", config_.width, up);
  }
  // end: mlp

  Vector rotated(Vector x, std::size_t position) const {
    const std::size_t half = config_.head_width / 2;
    for (std::size_t head = 0; head < x.size(); head += 2 * half) {
      for (std::size_t i = 0; i < half; ++i) {
        const double angle = 1.0 * position * config_.frequencies[i];
        const double a = x[head + i];
        const double b = x[head + half + i];
        x[head + i] = a * std::cos(angle) - b * std::sin(angle);
        x[head + half + i] = a * std::sin(angle) + b * std::cos(angle);
      }
    }
    return x;
  }

  Vector attention(const Vector& input, int layer, const std::string& name) {
    const int width = config_.head_width;
    const int key_size = config_.key_heads * width;
    std::vector<Vector>& keys = keys_[layer];
    std::vector<Vector>& values = values_[layer];
    const std::size_t position = keys.size();
    const Vector query =
        rotated(times(name + "q_proj.weight", config_.heads * width, input), position);
    keys.push_back(rotated(times(name + "k_proj.weight", key_size, input), position));
    values.push_back(times(name + "v_proj.weight", key_size, input));

    Vector output(query.size());
    for (int head = 0; head < config_.heads; ++head) {
      const int shared = head / (config_.heads / config_.key_heads) * width;
      Vector scores(keys.size());
      for (std::size_t key = 0; key < keys.size(); ++key) {
        for (int i = 0; i < width; ++i) {
          scores[key] += query[head * width + i] * keys[key][shared + i];
        }
      }
      const double largest = std::ranges::max(scores);
      double total = 0;
      for (double& score : scores) {
        score = std::exp((score - largest) / std::sqrt(width));
        total += score;
      }
      for (std::size_t key = 0; key < keys.size(); ++key) {
        for (int i = 0; i < width; ++i) {
          output[head * width + i] += scores[key] / total * values[key][shared + i];
        }
      }
    }
    return times(name + "o_proj.weight", config_.width, output);
  }

  Config config_;
  Tensors tensors_;
  std::map<std::string, std::vector<float>> floats_;
  std::vector<std::vector<Vector>> keys_;
  std::vector<std::vector<Vector>> values_;
};

/// The root mean square of the logits' errors, over that of the expected logits. A NaN
/// makes it infinite.
inline double relative_error(std::span<const float> logits,
                             const Reference::Vector& expected) {
  double errors = 0;
  double squares = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    errors += (logits[i] - expected[i]) * (logits[i] - expected[i]);
    squares += expected[i] * expected[i];
  }
  return std::isnan(errors) ? INFINITY : std::sqrt(errors / squares);
}

/// The relative_error() that we allow. A layer rounds to BF16, by up to 2^-8, in six
/// places: its key, its value and, in a prompt, the inputs of its four matrices. We
/// take those errors to be independent, and allow nothing more for the rounding inside
/// a prompt's attention. This is an estimate and not a bound, since a network can
/// magnify an error.
inline double tolerance(const Config& config) {
  return std::sqrt(6.0 * config.layers) / 256;
}

/// The logits that follow `text`, which is not empty.
inline Reference::Vector logits_after(std::span<const int> text, const Config& config,
                                      const Tensors& tensors) {
  Reference reference(config, tensors);
  Reference::Vector logits;
  for (const int token : text) {
    logits = reference.feed(token);
  }
  return logits;
}

/// How far rounding can move this network's logits after `text`. We move each weight at
/// random to one of the two BF16s beside it. Rounding moves a number by half as much at
/// most, so the result is half of the worst relative_error() of a few trials.
inline double sensitivity(std::span<const int> text, const Config& config,
                          const Tensors& tensors) {
  std::mt19937 random(29);
  const Tensors nudged = [&](const std::string& name, std::size_t rows,
                             std::size_t columns) {
    std::vector<std::uint16_t> weights = tensors(name, rows, columns);
    for (std::uint16_t& bits : weights) {
      const bool is_zero = (bits & 0x7fff) == 0;
      bits += is_zero || random() % 2 == 0 ? 1 : -1;
    }
    return weights;
  };
  const Reference::Vector expected = logits_after(text, config, tensors);
  double largest = 0;
  for (int trial = 0; trial < 4; ++trial) {
    const Reference::Vector moved = logits_after(text, config, nudged);
    const std::vector<float> logits(moved.begin(), moved.end());
    largest = std::max(largest, relative_error(logits, expected));
  }
  return largest / 2;
}

}  // namespace llama
