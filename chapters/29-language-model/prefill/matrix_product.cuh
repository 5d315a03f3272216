/// @file
/// A matrix times many tokens' vectors, on the tensor cores. It is chapter 20's
/// `mma.sync` kernel, with a choice of tile, and with an ending in place of its stores.
#pragma once

#include <cuda_bf16.h>
#include <cuda_pipeline_primitives.h>

#include <cstdint>

#include "../../../common/target.cuh"
#include "../../../common/tensor_cores.cuh"
#include "../weights.cuh"

namespace llama {

constexpr int product_threads = 128;  ///< Four warps, two by two.
constexpr int product_depth = 64;     ///< The columns of one step: rows of 128 bytes.

/// Rounds `count` runs of four floats to BF16.
__global__ void round_to_bf16(const float4* floats, int count, uint2* rounded) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) {
    const float4 four = floats[index];
    rounded[index] = {book::pack_bf16(four.x, four.y), book::pack_bf16(four.z, four.w)};
  }
}

/// One step's columns of `Side` rows of a matrix, in swizzled chunks of eight.
template <int Side>
struct Slab {
  uint4 chunks[Side][8];  ///< Reach them with at().

  /// Where a chunk of a row is kept.
  __device__ uint4* at(unsigned row, unsigned chunk) {
    return &chunks[row][chunk ^ row % 8];
  }

  /// Starts to copy from (`top`, `left`) of `matrix`, with zeros for what lies outside
  /// it. The whole block must call it.
  __device__ void start_copy(Bf16Matrix matrix, int top, int left) {
    const int chunk = threadIdx.x % 8;
    const int column = left + 8 * chunk;
#pragma unroll
    for (int first = 0; first < Side; first += product_threads / 8) {
      const int row = first + threadIdx.x / 8;
      const bool inside = top + row < matrix.rows && column < matrix.columns;
      const long long index = inside ? 1LL * (top + row) * matrix.columns + column : 0;
      book::copy_or_zero(at(row, chunk), matrix.data + index, inside);
    }
  }
};

/// What one step multiplies.
template <int Side>
struct Stage {
  Slab<Side> tokens;   ///< A row for each token.
  Slab<Side> weights;  ///< A row for each output.
};

/// How many stages a block has: 96 KiB of them, or 64 KiB for the smallest tile.
__host__ __device__ constexpr int stages_for(int side) {
  return side == 32 ? 8 : 384 / side;
}

/// Adds one step's products to a warp's sums, which are those of the tokens from `top`
/// and the rows of weights from `left`.
template <int Side>
__device__ void multiply_stage(float (&sums)[Side / 32][Side / 16][4],
                               Stage<Side>& stage, int top, int left) {
  constexpr int squares = Side / 32;  // Of 16 x 16, each way.
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned token = top + lane % 16;
  const unsigned row = left + lane % 8 + lane / 16 * 8;
#pragma unroll
  for (int chunk = 0; chunk < 8; chunk += 2) {
    std::uint32_t a[squares][4];
    std::uint32_t b[squares][4];
#pragma unroll
    for (int i = 0; i < squares; ++i) {
      book::load_matrices(a[i], stage.tokens.at(token + 16 * i, chunk + lane / 16));
      book::load_matrices(b[i], stage.weights.at(row + 16 * i, chunk + lane / 8 % 2));
    }
#pragma unroll
    for (int i = 0; i < squares; ++i) {
#pragma unroll
      for (int j = 0; j < squares; ++j) {
        book::mma_16x8x16(sums[i][2 * j], a[i], b[j][0], b[j][1]);
        book::mma_16x8x16(sums[i][2 * j + 1], a[i], b[j][2], b[j][3]);
      }
    }
  }
}

/// Gives `ending` the dot product of each row of `tokens` with each row of `weights`. A
/// block takes `Side` of each, and needs shared memory for its stages.
template <int Side, typename Ending>
__global__ void __launch_bounds__(product_threads, 2)
    multiply_tokens([[maybe_unused]] Bf16Matrix tokens,
                    [[maybe_unused]] Bf16Matrix weights,
                    [[maybe_unused]] Ending ending) {
#if BOOK_HAS_BF16_TENSOR_CORES
  extern __shared__ __align__(128) uint4 product_storage[];
  auto* stages = reinterpret_cast<Stage<Side>*>(product_storage);
  constexpr int stage_count = stages_for(Side);
  const int first_token = blockIdx.x * Side;
  const int first_row = blockIdx.y * Side;
  const int top = threadIdx.x / warp_size / 2 * (Side / 2);
  const int left = threadIdx.x / warp_size % 2 * (Side / 2);
  const int steps = (weights.columns + product_depth - 1) / product_depth;
  const auto start_step = [&](int step) {
    if (step < steps) {
      Stage<Side>& stage = stages[step % stage_count];
      stage.tokens.start_copy(tokens, first_token, step * product_depth);
      stage.weights.start_copy(weights, first_row, step * product_depth);
    }
    __pipeline_commit();  // Even if empty, so that the wait can count groups.
  };

  float sums[Side / 32][Side / 16][4] = {};
  for (int step = 0; step < stage_count - 1; ++step) {
    start_step(step);
  }
  for (int step = 0; step < steps; ++step) {
    __pipeline_wait_prior(stage_count - 2);
    __syncthreads();
    start_step(step + stage_count - 1);
    multiply_stage(sums, stages[step % stage_count], top, left);
  }

  // The sums take the stages' place, with a padded row of pairs for each token. From
  // there, neighbouring threads can end neighbouring pairs.
  using Row = float2[Side / 2 + 4];
  static_assert(Side * sizeof(Row) <= stage_count * sizeof(Stage<Side>));
  Row* pairs = reinterpret_cast<Row*>(product_storage);
  __syncthreads();
  const int lane = threadIdx.x % warp_size;
#pragma unroll
  for (int i = 0; i < Side / 32; ++i) {
#pragma unroll
    for (int j = 0; j < Side / 16; ++j) {
      const int token = top + 16 * i + lane / 4;
      const int pair = left / 2 + 4 * j + lane % 4;
      pairs[token][pair] = {sums[i][j][0], sums[i][j][1]};
      pairs[token + 8][pair] = {sums[i][j][2], sums[i][j][3]};
    }
  }
  __syncthreads();
  const int pair = threadIdx.x % (Side / 2);
  if (first_row + 2 * pair < weights.rows) {
    const int end = min(Side, tokens.rows - first_token);
    constexpr int stride = product_threads / (Side / 2);
    for (int token = threadIdx.x / (Side / 2); token < end; token += stride) {
      ending(first_token + token, first_row / 2 + pair, pairs[token][pair]);
    }
  }
#endif
}

}  // namespace llama
