/// @file
/// What is done with the outputs of a matrix. Each ending takes those of one pair of
/// rows, for the token that is `token` places after the current one.
#pragma once

#include <cuda_bf16.h>

#include "../weights.cuh"
#include "stamp.cuh"

namespace llama {

// begin: simple
/// Stores them as they are.
struct Store {
  float2* outputs;  ///< A row for each token.
  int pairs;        ///< In each row.

  /// Ends one pair.
  __device__ void operator()(int token, int pair, float2 sums) const {
    outputs[token * pairs + pair] = sums;
  }
};

/// Adds them to the residual stream.
struct Add {
  float2* residual;  ///< A row for each token.
  int pairs;         ///< In each row.

  /// Ends one pair.
  __device__ void operator()(int token, int pair, float2 sums) const {
    float2& place = residual[token * pairs + pair];
    atomicAdd(&place.x, sums.x);
    atomicAdd(&place.y, sums.y);
  }
};
// end: simple

// begin: swiglu
/// SwiGLU: the even row is a gate, which says how much of the odd row to let through.
struct Gate {
  float* outputs;  ///< A row for each token, with one float for each pair.
  int pairs;       ///< In each row.

  /// Ends one pair.
  __device__ void operator()(int token, int pair, float2 sums) const {
    outputs[token * pairs + pair] = sums.x / (1.0f + expf(-sums.x)) * sums.y;
  }
};
// end: swiglu

/// One layer's keys and values, each as `[key head][position][element]`.
struct Cache {
  Bf16* keys;      ///< Already rotated.
  Bf16* values;    ///< As they came.
  int capacity;    ///< The positions.
  int head_width;  ///< The elements.

  /// Where one head's vector for one position starts.
  __device__ std::size_t start(int head, int position) const {
    return (std::size_t{1} * head * capacity + position) * head_width;
  }
};

/// Rotates the query and the key, and puts the key and the value in the cache.
struct Rotate {
  const int* position;       ///< Of the current token.
  const float* frequencies;  ///< One for each pair of a head.
  float2* queries;           ///< A row for each token.
  int heads;                 ///< Of the query.
  int key_heads;             ///< Of the key, and of the value.
  Cache cache;               ///< This layer's.

  /// Ends one pair.
  __device__ void operator()(int token, int pair, float2 sums) const {
    // begin: rotate
    const int pairs_in_head = cache.head_width / 2;
    const int head = pair / pairs_in_head;  // The query's, the key's, then the value's.
    const int place = *position + token;
    const bool is_value = head >= heads + key_heads;
    if (!is_value) {
      float sine = 0.0f;
      float cosine = 0.0f;
      sincosf(place * frequencies[pair % pairs_in_head], &sine, &cosine);
      sums = {sums.x * cosine - sums.y * sine, sums.x * sine + sums.y * cosine};
    }
    if (head < heads) {
      queries[token * heads * pairs_in_head + pair] = sums;
    } else {
      Bf16* vector = (is_value ? cache.values : cache.keys) +
                     cache.start((head - heads) % key_heads, place);
      reinterpret_cast<__nv_bfloat162*>(vector)[pair % pairs_in_head] =
          __floats2bfloat162_rn(sums.x, sums.y);
    }
    // end: rotate
  }
};

/// An ending as a kernel of its own, for the current token's stored outputs.
template <typename Ending>
__global__ void finish(const float2* outputs, int pairs, Ending ending) {
  const Stamp stamp{};
  const int pair = blockIdx.x * blockDim.x + threadIdx.x;
  if (pair < pairs) {
    ending(0, pair, outputs[pair]);
  }
}

}  // namespace llama
