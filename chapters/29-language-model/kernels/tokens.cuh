/// @file
/// The two ends of a step: from a token to its vector, and from logits to the next
/// token.
#pragma once

#include <cstdint>

#include "../../../common/dependent_launch.cuh"
#include "../../../common/random.cuh"
#include "../weights.cuh"
#include "stamp.cuh"

namespace llama {

// begin: choice
/// A token in the low half, inverted, under its score. Of two choices the larger number
/// has the higher score or, in a tie, the lower token. Zero is below them all.
using Choice = unsigned long long;

/// The token of a choice.
__host__ __device__ inline int token_of(Choice choice) {
  return ~static_cast<unsigned>(choice);
}

/// Makes a choice. The score's bits are changed as in chapter 24, to sort as integers.
__device__ inline Choice choice_of(int token, float score) {
  const unsigned bits = __float_as_uint(score);
  const Choice key = bits >> 31 != 0 ? ~bits : bits | 0x80000000;
  return key << 32 | ~static_cast<unsigned>(token);
}
// end: choice

/// False if the score that won a choice was an infinity or a NaN.
inline bool has_finite_score(Choice choice) {
  return choice >> 32 > 0x007fffff && choice >> 32 < 0xff800000;
}

/// A block copies one token's embedding into the residual stream.
__global__ void embed(const Choice* text, const int* position, Bf16Matrix embeddings,
                      float* residual) {
  const Stamp stamp{};
  book::allow_next_kernel();
  book::wait_for_earlier_kernel();
  const long long token = token_of(text[*position + blockIdx.x]);
  const auto* row = reinterpret_cast<const uint4*>(embeddings.data) +
                    token * (embeddings.columns / 8);
  for (int piece = threadIdx.x; piece < embeddings.columns / 8; piece += blockDim.x) {
    float numbers[8];
    unpack(row[piece], numbers);
    for (int i = 0; i < 8; ++i) {
      residual[blockIdx.x * embeddings.columns + 8 * piece + i] = numbers[i];
    }
  }
}

/// How the next token is chosen.
struct Sampling {
  float temperature = 0.0f;  ///< With 0, the likeliest token is always taken.
  std::uint32_t seed = 0;    ///< The same seed gives the same text.
};

// begin: choose
/// Offers every token as the one after `*position`, whose place must start as zero.
__global__ void choose(const float* logits, int vocabulary, Sampling sampling,
                       const int* position, Choice* text) {
  const Stamp stamp{};
  book::allow_next_kernel();
  book::wait_for_earlier_kernel();
  const int next = *position + 1;
  Choice best = 0;
  for (int token = blockIdx.x * blockDim.x + threadIdx.x; token < vocabulary;
       token += gridDim.x * blockDim.x) {
    const unsigned bits = book::random_bits(1ULL * next << 32 | token, sampling.seed);
    const float uniform = ((bits >> 9) + 0.5f) / (1 << 23);  // Never 0, and never 1.
    const float noise = -logf(-logf(uniform));
    best = max(best, choice_of(token, logits[token] + sampling.temperature * noise));
  }
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    best = max(best, __shfl_xor_sync(all_lanes, best, distance));
  }
  if (threadIdx.x % warp_size == 0) {
    atomicMax(&text[next], best);
  }
}
// end: choose

/// Moves on by `count` tokens. Launch it with one thread.
__global__ void advance(int* position, int count) {
  const Stamp stamp{};
  book::allow_next_kernel();
  book::wait_for_earlier_kernel();
  *position += count;
}

}  // namespace llama
