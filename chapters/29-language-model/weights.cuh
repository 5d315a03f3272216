/// @file
/// The two formats of a matrix of weights, as a kernel reads them. A thread always
/// takes a *piece*: eight neighbouring columns, of a pair of neighbouring rows.
#pragma once

#include <cuda_bf16.h>

#include <cstddef>
#include <cstdint>

#include "../../common/machine.cuh"

namespace llama {

using Bf16 = __nv_bfloat16;  ///< The upper half of a float.

constexpr int warp_size = 32;               ///< The lanes of a warp.
constexpr int threads_per_block = 256;      ///< In every kernel of a step.
constexpr unsigned all_lanes = 0xffffffff;  ///< The mask of a whole warp.

/// Turns the eight BF16 numbers in 16 bytes into floats.
__device__ inline void unpack(uint4 bytes, float (&numbers)[8]) {
  const unsigned words[] = {bytes.x, bytes.y, bytes.z, bytes.w};
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    numbers[2 * i] = __uint_as_float(words[i] << 16);
    numbers[2 * i + 1] = __uint_as_float(words[i] & 0xffff0000);
  }
}

/// The dot product of two runs of eight.
__device__ inline float dot(const float (&a)[8], const float (&b)[8]) {
  float sum = a[0] * b[0];
#pragma unroll
  for (int i = 1; i < 8; ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

// begin: bf16
/// A matrix of BF16, row by row. Both of its sizes are multiples of 32.
struct Bf16Matrix {
  const Bf16* data;  ///< A device pointer.
  int rows;          ///< The outputs.
  int columns;       ///< The inputs.

  /// The blocks that an SM should have registers for.
  static constexpr int blocks_per_sm = 2;

  /// What one thread loads at a time.
  struct Piece {
    uint4 upper;  ///< Eight weights of the even row.
    uint4 lower;  ///< Those below them.

    /// Each row's dot product with eight inputs.
    __device__ float2 times(const float (&inputs)[8]) const {
      float even[8];
      float odd[8];
      unpack(upper, even);
      unpack(lower, odd);
      return {dot(even, inputs), dot(odd, inputs)};
    }
  };

  /// Loads a piece, and tells the caches that it will not be wanted again.
  __device__ Piece load(int pair, int piece) const {
    const auto* row = reinterpret_cast<const uint4*>(data + 2LL * pair * columns);
    return {__ldcs(row + piece), __ldcs(row + columns / 8 + piece)};
  }
};
// end: bf16

/// A matrix of 4-bit numbers, in which every 32 columns of a row share a scale. A
/// weight is its number, less 8, times its scale.
struct FourBitMatrix {
  const uint2* numbers;    ///< For each piece, a word for each of its rows.
  const unsigned* scales;  ///< For every four pieces, the two rows' scales, in BF16.
  int rows;                ///< The outputs.
  int columns;             ///< The inputs.

  /// The blocks that an SM should have registers for.
  static constexpr int blocks_per_sm = 4;

  /// What one thread loads at a time.
  struct Piece {
    uint2 numbers;    ///< Eight for each row, with the first in the lowest bits.
    unsigned scales;  ///< The even row's is in the low half.

    /// Each row's dot product with eight inputs.
    __device__ float2 times(const float (&inputs)[8]) const {
      return {__uint_as_float(scales << 16) * row_times(numbers.x, inputs),
              __uint_as_float(scales & 0xffff0000) * row_times(numbers.y, inputs)};
    }
  };

  /// Loads a piece.
  __device__ Piece load(int pair, int piece) const {
    const std::size_t index = 1LL * pair * (columns / 8) + piece;
    return {__ldcs(numbers + index), __ldcs(scales + index / 4)};
  }

 private:
  __device__ static float row_times(unsigned word, const float (&inputs)[8]) {
    float weights[8];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      // Four bits under the exponent of 2^23, 2^19, 2^15 or 2^11 add themselves to it,
      // wherever they lie in the low half of the word. That saves a slow conversion.
      const int shift = 4 * (i % 4);
      const unsigned bits = (i < 4 ? word : word >> 16) & 0xfu << shift;
      weights[i] =
          __uint_as_float(bits | (150 - shift) << 23) - ((1 << (23 - shift)) + 8);
    }
    return dot(weights, inputs);
  }
};

/// A thread rounds one group of 32 columns, in both rows of a pair. The weight of the
/// largest magnitude becomes -8 times the scale.
__global__ void quantise(Bf16Matrix matrix, uint2* numbers, unsigned* scales) {
  const std::size_t group = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const int groups_in_row = matrix.columns / 32;
  if (group >= 1ULL * matrix.rows / 2 * groups_in_row) {
    return;
  }
  unsigned words[2][4] = {};
  unsigned both_scales = 0;
  for (int row = 0; row < 2; ++row) {
    const Bf16* weights = matrix.data + group % groups_in_row * 32 +
                          (group / groups_in_row * 2 + row) * matrix.columns;
    float extreme = 0.0f;
    for (int i = 0; i < 32; ++i) {
      const float weight = weights[i];
      extreme = fabsf(weight) > fabsf(extreme) ? weight : extreme;
    }
    const float scale = extreme / -8;  // Still exactly a BF16.
    both_scales |= __float_as_uint(scale) >> 16 << 16 * row;
    for (int i = 0; i < 32; ++i) {
      const int number = scale == 0 ? 0 : __float2int_rn(float{weights[i]} / scale);
      words[row][i / 8] |= static_cast<unsigned>(min(number + 8, 15)) << 4 * (i % 8);
    }
  }
  for (int piece = 0; piece < 4; ++piece) {
    numbers[4 * group + piece] = {words[0][piece], words[1][piece]};
  }
  scales[group] = both_scales;
}

}  // namespace llama
