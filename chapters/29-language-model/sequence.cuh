/// @file
/// One text in the making: its tokens, its KV cache, and the kernels' scratch memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/device_buffer.cuh"
#include "../../common/machine.cuh"
#include "../../common/text_input.hpp"
#include "kernels/attention.cuh"
#include "kernels/endings.cuh"
#include "kernels/norm.cuh"
#include "kernels/tokens.cuh"
#include "model.cuh"

namespace llama {

/// The most tokens of a prompt that go through the model together.
constexpr int longest_chunk = 1024;

/// Everything that changes as a text is written. All of its work goes in `stream`.
struct Sequence {
  const Model& model;  ///< It must outlive this.
  const int capacity;  ///< The most tokens that can go through the model.
  Sampling sampling;   ///< How each next token is chosen.
  const int chunk;     ///< The tokens that the scratch memory has room for.
  const int splits;    ///< The most blocks among which one head's keys are split.
  cudaStream_t stream = nullptr;  ///< A stream of its own, so that it can be captured.

  // begin: state
  book::DeviceBuffer<Choice> text;     ///< The tokens so far, and then zeros.
  book::DeviceBuffer<int> position;    ///< Of the token that goes through next.
  book::DeviceBuffer<Bf16> caches;     ///< Each layer's keys and values.
  book::DeviceBuffer<float> residual;  ///< The vector that passes through the layers.
  // end: state
  book::DeviceBuffer<float> frequencies;  ///< The model's, padded.
  book::DeviceBuffer<float> queries;      ///< Rotated.
  book::DeviceBuffer<float> inputs;       ///< What a layer's later matrices multiply.
  book::DeviceBuffer<Bf16> rounded;       ///< A prompt's `inputs`, in BF16.
  book::DeviceBuffer<float> outputs;      ///< A matrix's, where they are stored.
  book::DeviceBuffer<float> logits;       ///< Of the last token that went through.
  book::DeviceBuffer<float> summaries;    ///< For attend().
  book::DeviceBuffer<unsigned> arrivals;  ///< For attend().

  /// Allocates room for `capacity` tokens, which is one at least.
  Sequence(const Model& model, int capacity, Sampling sampling = {})
      : model(model),
        capacity(capacity),
        sampling(sampling),
        chunk(std::min(longest_chunk, capacity)),
        splits(std::min<int>(
            book::blocks_for(capacity, shortest_split),
            std::max(2, 2 * book::multiprocessors() / model.config.heads))),
        text(capacity + 1),
        position(1),
        caches(cache_size(model, capacity, chunk)),
        residual(chunk * model.sizes.width),
        frequencies(padded_frequencies(model)),
        queries(chunk * model.sizes.queries),
        inputs(chunk * widest(model.sizes)),
        rounded(inputs.size()),
        outputs(widest(model.sizes)),
        logits(model.sizes.vocabulary),
        summaries(model.config.heads * splits * (model.sizes.head_width + 2)),
        arrivals(std::vector<unsigned>(model.config.heads)) {
    CUDA_CHECK(cudaStreamCreate(&stream));
  }

  ~Sequence() {
    cudaStreamDestroy(stream);
  }

  /// Forgets the old text, and begins one with 1 to `capacity` tokens of the
  /// vocabulary.
  void start(std::span<const int> prompt) {
    std::vector<Choice> choices(text.size());
    for (std::size_t i = 0; i < prompt.size(); ++i) {
      choices.at(i) = ~static_cast<unsigned>(prompt[i]);
    }
    CUDA_CHECK(
        cudaMemcpy(text.data(), choices.data(), text.bytes(), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(position.data(), 0, position.bytes()));
  }

  /// Waits for the stream, and returns `count` chosen tokens from place `first` on.
  /// @throws book::InputError If the logits of one were not numbers.
  std::vector<int> tokens(int first, int count) const {
    std::vector<Choice> choices(count);
    CUDA_CHECK(cudaMemcpy(choices.data(), text.data() + first, count * sizeof(Choice),
                          cudaMemcpyDeviceToHost));
    if (!std::ranges::all_of(choices, has_finite_score)) {
      throw book::InputError(
          "The logits hold an infinity or a NaN: this model's weights overflow a "
          "float.");
    }
    std::vector<int> found(count);
    std::ranges::transform(choices, found.begin(), token_of);
    return found;
  }

  /// The RMSNorm with these gains.
  Norm norm(const Bf16* gains) const {
    return {gains, model.config.width, model.config.epsilon};
  }

  /// The ending of a layer's first matrix.
  Rotate rotate(int layer) const {
    return {position.data(),    frequencies.data(),     as_pairs(queries),
            model.config.heads, model.config.key_heads, cache(layer)};
  }

  /// The ending of its second matrix and of its fourth.
  Add add() const {
    return {as_pairs(residual), model.sizes.width / 2};
  }

  /// The ending of its third.
  Gate gate() const {
    return {inputs.data(), model.sizes.hidden};
  }

  /// The arguments of a layer's attention.
  Attention attention(int layer) const {
    const Config& config = model.config;
    return {position.data(),
            queries.data(),
            cache(layer),
            config.heads / config.key_heads,
            1 / std::sqrt(1.0f * config.head_width),
            summaries.data(),
            arrivals.data(),
            inputs.data()};
  }

  /// The block of attend().
  dim3 attention_block() const {
    const unsigned lanes = model.sizes.head_width / 8;
    return {lanes, threads_per_block / lanes};
  }

  /// An array of floats, two at a time.
  static float2* as_pairs(const book::DeviceBuffer<float>& floats) {
    return reinterpret_cast<float2*>(floats.data());
  }

 private:
  Cache cache(int layer) const {
    const std::size_t size = std::size_t{1} * capacity * model.sizes.keys;
    Bf16* keys = caches.data() + 2 * layer * size;
    return {keys, keys + size, capacity, model.sizes.head_width};
  }

  static int widest(const Sizes& sizes) {
    return std::max({sizes.width, sizes.queries + 2 * sizes.keys, 2 * sizes.hidden});
  }

  static std::size_t cache_size(const Model& model, int capacity, int chunk) {
    const double size = 2.0 * model.config.layers * capacity * model.sizes.keys;
    Model::require_room(size * sizeof(Bf16) + 16.0 * chunk * widest(model.sizes));
    return size;
  }

  static std::vector<float> padded_frequencies(const Model& model) {
    std::vector<float> padded = model.config.frequencies;
    padded.resize(model.sizes.head_width / 2);
    return padded;
  }
};

}  // namespace llama
