/// @file
/// A matrix times one token's vector: where nearly all of a decoder's time goes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string>

#include "../../../common/dependent_launch.cuh"
#include "../../../common/machine.cuh"
#include "../weights.cuh"
#include "norm.cuh"
#include "stamp.cuh"

namespace llama {

/// The pieces that a thread has on their way at once.
constexpr int depth = 8;

// begin: stage
/// Copies the input to shared memory, times its gains, and returns the rest of the norm
/// as a factor. The two halves of a piece go apart, so that lanes read them in a row.
__device__ inline float stage_input(const float* input, int pieces, Norm norm,
                                    float4* staged) {
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  float squares = 0.0f;
#pragma unroll 4
  for (int piece = thread; piece < pieces; piece += threads_per_block) {
    const float4 a = reinterpret_cast<const float4*>(input)[2 * piece];
    const float4 b = reinterpret_cast<const float4*>(input)[2 * piece + 1];
    float x[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
    if (norm.gains != nullptr) {
      squares += dot(x, x);
      float gains[8];
      unpack(reinterpret_cast<const uint4*>(norm.gains)[piece], gains);
      for (int i = 0; i < 8; ++i) {
        x[i] *= gains[i];
      }
    }
    staged[piece] = {x[0], x[1], x[2], x[3]};
    staged[pieces + piece] = {x[4], x[5], x[6], x[7]};
  }
  if (norm.gains == nullptr) {
    __syncthreads();
    return 1.0f;
  }
  return norm.scale(squares);
}
// end: stage

/// The threads of one `threadIdx.y` multiply a pair of rows by the normalised input,
/// and pass the two sums to `ending`.
template <typename Matrix, typename Ending>
__global__ void __launch_bounds__(threads_per_block, Matrix::blocks_per_sm)
    multiply_vector(Matrix matrix, const float* input, Norm norm, Ending ending) {
  extern __shared__ float4 staged[];
  const Stamp stamp{};
  const int pieces = matrix.columns / 8;
  const int lanes = blockDim.x;
  const int wanted = blockIdx.x * blockDim.y + threadIdx.y;
  const int pair = min(wanted, matrix.rows / 2 - 1);  // Spare threads repeat the last.

  // begin: early
  book::allow_next_kernel();
  typename Matrix::Piece loaded[depth];
  const auto load_from = [&](int first) {
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      const int piece = first + i * lanes;
      loaded[i] = piece < pieces ? matrix.load(pair, piece) : typename Matrix::Piece{};
    }
  };
  load_from(threadIdx.x);
  book::wait_for_earlier_kernel();
  const float scale = stage_input(input, pieces, norm, staged);
  // end: early

  // begin: product
  float2 sums{0.0f, 0.0f};
  for (int first = threadIdx.x;;) {
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      const int piece = min(first + i * lanes, pieces - 1);  // Beyond it, all are zero.
      const float4 a = staged[piece];
      const float4 b = staged[pieces + piece];
      const float2 part = loaded[i].times({a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w});
      sums = {sums.x + part.x, sums.y + part.y};
    }
    first += depth * lanes;
    if (first >= pieces) {
      break;
    }
    load_from(first);
  }
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    sums.x += __shfl_xor_sync(all_lanes, sums.x, distance);
    sums.y += __shfl_xor_sync(all_lanes, sums.y, distance);
  }
  if (threadIdx.x == 0 && pair == wanted) {
    ending(0, pair, {scale * sums.x, scale * sums.y});
  }
  // end: product
}

/// Asks for more dynamic shared memory than the usual limit, if a long input needs it.
template <typename Kernel>
void make_room(Kernel kernel, int bytes) {
  if (bytes > 40'000) {
    // The rest is for the kernel's own variables.
    const int most =
        book::device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - 256;
    if (bytes > most) {
      book::fail("This model has a matrix of " + std::to_string(bytes / 4) +
                 " columns, and this GPU's shared memory has room for only " +
                 std::to_string(most / 4) + ".");
    }
    book::allow_shared_memory(kernel, bytes);
  }
}

/// The block for multiply_vector(): a warp for each pair of rows, or fewer lanes if the
/// rows are too short to keep a warp busy.
inline dim3 block_for(int columns) {
  const unsigned lanes = std::bit_ceil(book::blocks_for(columns, 8 * depth));
  const unsigned x = std::min<unsigned>(lanes, warp_size);
  return {x, threads_per_block / x};
}

}  // namespace llama
