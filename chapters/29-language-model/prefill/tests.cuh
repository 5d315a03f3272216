/// @file
/// Tests of the two kernels that only a prompt uses, each by itself.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "../../../common/compare.hpp"
#include "../../../common/matrix_product.cuh"
#include "../../../common/testing.cuh"
#include "prefill.cuh"

namespace prefill_tests {

using namespace llama;

/// Skips the test unless these kernels have been compiled.
inline void skip_without_bf16() {
  book::skip_without_gpu();
  if (book::compiled_instructions() == book::Instructions::turing) {
    SKIP("This build has no BF16 on its tensor cores.");
  }
}

/// Returns `count` random numbers, in BF16.
inline std::vector<Bf16> random_bf16(std::size_t count, unsigned seed) {
  const std::vector<float> floats = book::random_floats(count, seed);
  return {floats.begin(), floats.end()};
}

/// Checks one product, in tiles of `Side`.
template <int Side>
void check_product(int count, int rows, int columns) {
  CAPTURE(Side, count, rows, columns);
  const std::vector<Bf16> tokens = random_bf16(count * columns, 1);
  const std::vector<Bf16> weights = random_bf16(rows * columns, 2);
  const book::DeviceBuffer<Bf16> device_tokens(tokens);
  const book::DeviceBuffer<Bf16> device_weights(weights);
  book::DeviceBuffer<float> outputs(count * rows);
  outputs.poison();
  multiply_in_tiles<Side>({device_tokens.data(), count, columns},
                          {device_weights.data(), rows, columns},
                          Store{Sequence::as_pairs(outputs), rows / 2}, nullptr);
  const std::vector<float> a(tokens.begin(), tokens.end());
  const std::vector<float> b(weights.begin(), weights.end());
  const std::size_t k = columns;
  const auto expected_at = [&](std::size_t index) {  // One row of each.
    return book::expected_element({&a[index / rows * k], k}, {&b[index % rows * k], k},
                                  {1, 1, k}, 0, 0);
  };
  CHECK(book::compare(outputs.download(), expected_at).describe() == "correct");
}

/// Checks the attention of `count` tokens that follow `earlier` ones. Four heads share
/// two of keys. The cache has room for more, and holds NaNs there.
inline void check_attention(int width, int earlier, int count) {
  CAPTURE(width, earlier, count);
  const int capacity = earlier + count + 3;
  const float scale = 3 / std::sqrt(1.0f * width);
  const std::vector<float> queries = book::random_floats(count * 4 * width, 1);
  std::vector<Bf16> cache = random_bf16(4 * capacity * width, 2);
  for (std::size_t index = 0; index < cache.size(); ++index) {
    if (static_cast<int>(index / width % capacity) >= earlier + count) {
      cache[index] = NAN;
    }
  }
  const book::DeviceBuffer<int> position(std::vector{earlier});
  const book::DeviceBuffer<float> device_queries(queries);
  const book::DeviceBuffer<Bf16> device_cache(cache);
  book::DeviceBuffer<float> outputs(queries.size());
  outputs.poison();
  Bf16* keys = device_cache.data();
  attend_together({.position = position.data(),
                   .queries = device_queries.data(),
                   .cache = {keys, keys + cache.size() / 2, capacity, width},
                   .group = 2,
                   .scale = scale,
                   .summaries = nullptr,
                   .arrivals = nullptr,
                   .outputs = outputs.data()},
                  4, count, nullptr);

  std::vector<book::Expected> expected;
  for (int row = 0; row < 4 * count; ++row) {
    const Bf16* key = &cache[row % 4 / 2 * capacity * width];
    std::vector<double> sums(width);
    std::vector<double> magnitudes(width);
    double total = 0;
    for (int seen = 0; seen <= earlier + row / 4; ++seen, key += width) {
      double score = 0;
      for (int i = 0; i < width; ++i) {
        score += 1.0 * scale * queries[row * width + i] * float{key[i]};
      }
      const double weight = std::exp(score);
      total += weight;
      for (int i = 0; i < width; ++i) {
        const float value = key[cache.size() / 2 + i];
        sums[i] += weight * value;
        magnitudes[i] += weight * std::abs(value);
      }
    }
    // A weight is rounded by up to 2^-8. Rounding the query moves a score, which is
    // about 1 here, by less than twice that.
    for (int i = 0; i < width; ++i) {
      expected.push_back({sums[i] / total, 0x3p-8 * magnitudes[i] / total});
    }
  }
  const auto expected_at = [&](std::size_t index) { return expected[index]; };
  CHECK(book::compare(outputs.download(), expected_at).describe() == "correct");
}

TEST_CASE("a prompt's product is right in every tile, with ragged edges", "[gpu]") {
  skip_without_bf16();
  check_product<32>(1, 32, 32);
  check_product<32>(33, 64, 608);  // More steps than there are stages.
  check_product<64>(65, 96, 480);
  check_product<128>(131, 160, 288);
}

TEST_CASE("a prompt's attention is causal, at every width of head", "[gpu]") {
  skip_without_bf16();
  check_attention(32, 0, 1);
  check_attention(32, 0, 131);
  check_attention(64, 63, 65);
  check_attention(128, 70, 9);
  check_attention(256, 31, 35);
}

}  // namespace prefill_tests
