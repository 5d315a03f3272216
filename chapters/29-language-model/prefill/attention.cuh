/// @file
/// The queries of many tokens against the cache, on the tensor cores. It is chapter
/// 22's `mma.sync` kernel, for any of our widths of head. A warp has one strip of
/// queries, which stays in its registers, and the keys come from the cache.
#pragma once

#include <cuda_pipeline_primitives.h>

#include <cmath>
#include <cstdint>
#include <numbers>

#include "../../../common/target.cuh"
#include "../../../common/tensor_cores.cuh"
#include "../kernels/attention.cuh"
#include "../weights.cuh"

namespace llama {

constexpr int prompt_threads = 128;  ///< Four warps.
constexpr int prompt_queries = 64;   ///< Of a block: 16 for each warp.

/// The keys in a tile, for heads of `width` elements.
__host__ __device__ constexpr int tile_keys(int width) {
  return width > 128 ? 32 : 64;
}

/// Some of one head's keys, or of its values, in shared memory.
template <int Width>
struct alignas(16) CacheTile {
  static constexpr int rows = tile_keys(Width);  ///< The positions.
  Bf16 data[rows][Width + 8];  ///< Padded, so that `ldmatrix` has no bank conflicts.

  /// Starts to copy the vectors of `head` from position `first` on, with zeros from
  /// `end` on. The whole block must call it.
  __device__ void start_copy(const Bf16* head, int first, int end) {
    const int column = threadIdx.x % (Width / 8) * 8;
#pragma unroll
    for (int top = 0; top < rows; top += prompt_threads / (Width / 8)) {
      const int row = top + threadIdx.x / (Width / 8);
      const bool inside = first + row < end;
      const long long index = inside ? 1LL * (first + row) * Width + column : 0;
      book::copy_or_zero(&data[row][column], head + index, inside);
    }
    __pipeline_commit();
  }
};

/// Waits for this thread's copies, and then for the block.
__device__ inline void finish_copies() {
  __pipeline_wait_prior(0);
  __syncthreads();
}

/// The attention of one warp's 16 queries. A lane has a share of two of them, those of
/// rows `lane / 4` and eight below, which are its *halves* 0 and 1.
template <int Width>
struct Strip {
  static constexpr int keys = tile_keys(Width);  ///< In each step.

  std::uint32_t queries[Width / 16][4];  ///< Scaled for exp2f(), as fragments of A.
  float scores[keys / 8][4];             ///< Of one tile. Later, their weights.
  float sums[Width / 8][4] = {};         ///< Of the values, weighted.
  float largest[2] = {-INFINITY, -INFINITY};  ///< The largest score so far.
  float weights[2] = {};                      ///< The sum of this lane's weights.

  /// Loads one half's query, and multiplies it by `scale`.
  __device__ void load(int half, const float* query, float scale) {
    const auto* pairs = reinterpret_cast<const float2*>(query) + threadIdx.x % 4;
#pragma unroll
    for (int i = 0; i < Width / 8; ++i) {
      const float2 pair = pairs[4 * i];
      queries[i / 2][i % 2 * 2 + half] =
          book::pack_bf16(scale * pair.x, scale * pair.y);
    }
  }

  /// Scores the queries against a tile of keys.
  __device__ void score(const CacheTile<Width>& tile) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll
    for (int i = 0; i < keys / 8; i += 2) {
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        scores[i][j] = scores[i + 1][j] = 0.0f;
      }
      const Bf16* row = tile.data[(i + lane / 16) * 8 + lane % 8];
#pragma unroll
      for (int k = 0; k < Width / 16; ++k) {
        std::uint32_t b[4];
        book::load_matrices(b, row + 16 * k + lane / 8 % 2 * 8);
        book::mma_16x8x16(scores[i], queries[k], b[0], b[1]);
        book::mma_16x8x16(scores[i + 1], queries[k], b[2], b[3]);
      }
    }
  }

  /// Hides from half 0 the tile's keys after number `last`, and from half 1 those after
  /// `last` + 8.
  __device__ void mask(int last) {
#pragma unroll
    for (int i = 0; i < keys / 8; ++i) {
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        const int key = 8 * i + threadIdx.x % 4 * 2 + j % 2;
        scores[i][j] = key > last + j / 2 * 8 ? -INFINITY : scores[i][j];
      }
    }
  }

  /// The online softmax: turns one half's scores into weights, and rescales its sums.
  __device__ void weigh(int half) {
    float top = largest[half];
#pragma unroll
    for (const auto& four : scores) {
      top = fmaxf(top, fmaxf(four[2 * half], four[2 * half + 1]));
    }
    top = fmaxf(top, __shfl_xor_sync(all_lanes, top, 1));
    top = fmaxf(top, __shfl_xor_sync(all_lanes, top, 2));
    const float factor = exp2f(largest[half] - top);
    largest[half] = top;
    weights[half] *= factor;
#pragma unroll
    for (int j = 2 * half; j < 2 * half + 2; ++j) {
#pragma unroll
      for (auto& four : scores) {
        four[j] = exp2f(four[j] - top);
        weights[half] += four[j];
      }
#pragma unroll
      for (auto& four : sums) {
        four[j] *= factor;
      }
    }
  }

  /// Adds a tile of values to the sums, by the weights.
  __device__ void add(const CacheTile<Width>& tile) {
    const int lane = threadIdx.x % warp_size;
#pragma unroll
    for (int k = 0; k < keys / 16; ++k) {
      const float (&left)[4] = scores[2 * k];
      const float (&right)[4] = scores[2 * k + 1];
      const std::uint32_t a[4] = {
          book::pack_bf16(left[0], left[1]), book::pack_bf16(left[2], left[3]),
          book::pack_bf16(right[0], right[1]), book::pack_bf16(right[2], right[3])};
      const Bf16* row = tile.data[16 * k + lane % 16];
#pragma unroll
      for (int i = 0; i < Width / 8; i += 2) {
        std::uint32_t b[4];
        book::load_matrices_transposed(b, row + (i + lane / 16) * 8);
        book::mma_16x8x16(sums[i], a, b[0], b[1]);
        book::mma_16x8x16(sums[i + 1], a, b[2], b[3]);
      }
    }
  }

  /// Stores one half's result, if it is `wanted`. The whole warp must call it.
  __device__ void store(int half, float* output, bool wanted) const {
    float total = weights[half];
    total += __shfl_xor_sync(all_lanes, total, 1);
    total += __shfl_xor_sync(all_lanes, total, 2);
    const float scale = 1 / total;
    auto* pairs = reinterpret_cast<float2*>(output) + threadIdx.x % 4;
#pragma unroll
    for (int i = 0; i < Width / 8; ++i) {
      if (wanted) {
        pairs[4 * i] = {scale * sums[i][2 * half], scale * sums[i][2 * half + 1]};
      }
    }
  }
};

/// A block takes head `blockIdx.x` of 64 of the next `count` tokens. The heads have
/// `Width` elements.
template <int Width>
__global__ void __launch_bounds__(prompt_threads)
    attend_prompt([[maybe_unused]] Attention job, [[maybe_unused]] int count) {
#if BOOK_HAS_BF16_TENSOR_CORES
  __shared__ CacheTile<Width> keys;
  __shared__ CacheTile<Width> values;
  // The last queries see the most keys, so they start first.
  const int top = (gridDim.y - 1 - blockIdx.y) * prompt_queries;
  const int token = top + threadIdx.x / warp_size * 16 + threadIdx.x % warp_size / 4;
  const auto row_of = [&](int half) {
    return (min(token + 8 * half, count - 1) * gridDim.x + blockIdx.x) * Width;
  };
  Strip<Width> strip;
  const float scale = job.scale * std::numbers::log2e_v<float>;
  strip.load(0, job.queries + row_of(0), scale);
  strip.load(1, job.queries + row_of(1), scale);

  // begin: tiles
  const int earlier = *job.position;  // The tokens before this chunk.
  const int end = earlier + min(top + prompt_queries, count);
  const std::size_t head = job.cache.start(blockIdx.x / job.group, 0);
  keys.start_copy(job.cache.keys + head, 0, end);
  for (int first = 0; first < end; first += keys.rows) {
    finish_copies();  // The keys have come, and the old values are finished with.
    values.start_copy(job.cache.values + head, first, end);
    strip.score(keys);

    finish_copies();  // The values have come, and the keys are finished with.
    if (first + keys.rows < end) {
      keys.start_copy(job.cache.keys + head, first + keys.rows, end);
    }
    if (first + keys.rows > earlier + top) {
      strip.mask(earlier + token - first);
    }
    strip.weigh(0);
    strip.weigh(1);
    strip.add(values);
  }
  // end: tiles
  strip.store(0, job.outputs + row_of(0), token < count);
  strip.store(1, job.outputs + row_of(1), token + 8 < count);
#endif
}

}  // namespace llama
