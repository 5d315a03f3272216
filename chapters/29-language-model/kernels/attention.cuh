/// @file
/// One query against the cache, with the keys split among threads and among blocks.
#pragma once

#include <cmath>

#include "../../../common/dependent_launch.cuh"
#include "../weights.cuh"
#include "endings.cuh"
#include "stamp.cuh"

namespace llama {

/// A block takes this many keys at least, if there are so many.
constexpr int shortest_split = 256;

/// The attention of some of the keys is summed up in `head_width` + 2 floats: the
/// weighted sum of their values, their largest score, and the sum of their weights.
/// This merges one element of `count` summaries, and returns those three for it.
__device__ inline float3 merged(const float* summaries, int count, int head_width,
                                int element) {
  // begin: merge
  const int size = head_width + 2;
  float largest = -INFINITY;
#pragma unroll 8
  for (int i = 0; i < count; ++i) {
    largest = fmaxf(largest, summaries[i * size + head_width]);
  }
  float sum = 0.0f;
  float weights = 0.0f;
#pragma unroll 8
  for (int i = 0; i < count; ++i) {
    const float factor = __expf(summaries[i * size + head_width] - largest);
    sum += factor * summaries[i * size + element];
    weights += factor * summaries[i * size + head_width + 1];
  }
  // end: merge
  return {sum, largest, weights};
}

/// Stores one element of a summary. The first element also stores what all have shared.
__device__ inline void store_summary(float* summary, int head_width, int element,
                                     float3 parts) {
  summary[element] = parts.x;
  if (element == 0) {
    summary[head_width] = parts.y;
    summary[head_width + 1] = parts.z;
  }
}

/// The arguments of attend() and of attend_prompt().
struct Attention {
  const int* position;   ///< Of the current token.
  const float* queries;  ///< A row of heads for each token.
  Cache cache;           ///< It has the keys of all of these tokens already.
  int group;             ///< How many heads of the query share one of the key.
  float scale;           ///< One over the square root of the head's true width.
  float* summaries;      ///< Room for one for each block.
  unsigned* arrivals;    ///< A zero for each head, which is a zero again afterwards.
  float* outputs;        ///< A row of heads for each token.
};

/// Summarises the keys from `first` to before `end` that fall to this `threadIdx.y`.
/// Each of its threads holds eight elements of the query and of the sum.
__device__ inline void summarise(const Attention& job, const float* query, int first,
                                 int end, float* summary) {
  constexpr int together = 8;
  const int element = 8 * threadIdx.x;
  const float4 a = *reinterpret_cast<const float4*>(query + element);
  const float4 b = *reinterpret_cast<const float4*>(query + element + 4);
  const float own_query[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
  float largest = -3e38f;  // Finite, so that a thread with no keys makes no NaN.
  float weights = 0.0f;
  float sum[8] = {};
  for (int start = first; start < end; start += together * blockDim.y) {
    // begin: keys
    uint4 keys[together];
    uint4 values[together];
#pragma unroll
    for (int i = 0; i < together; ++i) {
      const int position = min(start + i * blockDim.y + threadIdx.y, end - 1);
      const std::size_t place =
          job.cache.start(blockIdx.x / job.group, position) + element;
      keys[i] = *reinterpret_cast<const uint4*>(job.cache.keys + place);
      values[i] = *reinterpret_cast<const uint4*>(job.cache.values + place);
    }
    float scores[together];
#pragma unroll
    for (int i = 0; i < together; ++i) {
      float key[8];
      unpack(keys[i], key);
      scores[i] = job.scale * dot(own_query, key);
    }
    for (int distance = blockDim.x / 2; distance > 0; distance /= 2) {
      for (float& score : scores) {
        score += __shfl_xor_sync(all_lanes, score, distance);
      }
    }
    // end: keys
    // begin: online
    const float earlier = largest;
#pragma unroll
    for (int i = 0; i < together; ++i) {
      const bool is_real = start + i * blockDim.y + threadIdx.y < end;
      scores[i] = is_real ? scores[i] : -INFINITY;
      largest = fmaxf(largest, scores[i]);
    }
    const float factor = __expf(earlier - largest);
    weights *= factor;
    for (float& part : sum) {
      part *= factor;
    }
#pragma unroll
    for (int i = 0; i < together; ++i) {
      const float weight = __expf(scores[i] - largest);
      float value[8];
      unpack(values[i], value);
      weights += weight;
      for (int j = 0; j < 8; ++j) {
        sum[j] += weight * value[j];
      }
    }
    // end: online
  }
#pragma unroll
  for (int j = 0; j < 8; ++j) {
    store_summary(summary, job.cache.head_width, element + j,
                  {sum[j], largest, weights});
  }
}

/// A block takes head `blockIdx.x` of the current token, and share `blockIdx.y` of its
/// keys. `blockDim.x` is `head_width` / 8.
__global__ void __launch_bounds__(threads_per_block, 2) attend(Attention job) {
  __shared__ float summaries[8 * threads_per_block + 2 * threads_per_block / 4];
  __shared__ bool is_last;
  const Stamp stamp{};
  book::allow_next_kernel();
  book::wait_for_earlier_kernel();
  const int width = job.cache.head_width;
  const int row = blockIdx.x * width;
  const int element = threadIdx.y * blockDim.x + threadIdx.x;

  // begin: split
  const int length = *job.position + 1;
  const int share = max(shortest_split, (length + gridDim.y - 1) / gridDim.y);
  const int splits = (length + share - 1) / share;
  const int first = blockIdx.y * share;
  if (first >= length) {
    return;
  }
  summarise(job, job.queries + row, first, min(first + share, length),
            summaries + threadIdx.y * (width + 2));
  __syncthreads();
  float3 parts =
      element < width ? merged(summaries, blockDim.y, width, element) : float3{};
  // end: split

  // begin: last-block
  if (splits > 1) {
    float* of_head = job.summaries + blockIdx.x * gridDim.y * (width + 2);
    if (element < width) {
      store_summary(of_head + blockIdx.y * (width + 2), width, element, parts);
    }
    __syncthreads();
    if (element == 0) {
      __threadfence();
      is_last = atomicInc(&job.arrivals[blockIdx.x], splits - 1) == splits - 1;
      __threadfence();
    }
    __syncthreads();
    if (!is_last) {
      return;
    }
    parts = element < width ? merged(of_head, splits, width, element) : float3{};
  }
  if (element < width) {
    job.outputs[row + element] = parts.x / parts.z;
  }
  // end: last-block
}

}  // namespace llama
