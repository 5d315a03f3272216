/// @file
/// The product on Hopper's tensor cores: chapter 20's persistent kernel, with its ring
/// of stages and its stores by the TMA. It needs `sm_90a`.
#pragma once

#include <cstdint>

#include "../../../common/check.cuh"
#include "../../../common/grid_constant.cuh"
#include "../../../common/hopper.cuh"
#include "../../../common/machine.cuh"
#include "../../../common/target.cuh"
#include "product.cuh"
#include "wgmma.cuh"

namespace quantization::fp8 {

using book::warpgroup_size;

// begin: stage
constexpr int tile_height = 128;  ///< Of a block's tile of C: 64 for each consumer.
constexpr int tile_width = 256;
constexpr int tile_depth = 128;  ///< One step along k: rows of 128 bytes.

/// The tiles of A and B for one step: 48 KiB.
struct alignas(book::tile_alignment) Stage {
  e4m3 a[tile_height * tile_depth];
  e4m3 b[tile_width * tile_depth];
};
// end: stage

constexpr int stage_count = 4;
constexpr int block_threads = 3 * warpgroup_size;  ///< A producer and two consumers.
constexpr int band_tiles = 16;  ///< C is computed in bands of this many tiles' rows.

/// A consumer's sums leave in slabs of 64 x 64, through two buffers by turns.
using Outbox = bf16[2][64 * 64];

/// A block's shared memory.
struct Storage {
  Stage stages[stage_count];
  Outbox outboxes[2];
  book::Mbarrier full[stage_count];
  book::Mbarrier empty[stage_count];
};

/// The three matrices, described for the TMA.
struct Maps {
  CUtensorMap a;
  CUtensorMap b;
  CUtensorMap c;
};

/// Who adds one step's products to those of the steps before.
enum class Accumulation : int {
  fast,      ///< The tensor cores, which keep fewer bits than a float has.
  no_turns,  ///< The CUDA cores, in FP32.
  promoted,  ///< The same, and the consumers take turns to start their products.
};

// begin: step
/// Starts to multiply 64 rows of A by as many of B as `sums` has room for.
template <int Count>
__device__ void start_step(float (&sums)[Count], const e4m3* a, const e4m3* b,
                           bool accumulate) {
  book::wgmma_fence();
#pragma unroll
  for (int depth = 0; depth < tile_depth; depth += 32) {
    wgmma(sums, book::matrix_descriptor(a + depth), book::matrix_descriptor(b + depth),
          accumulate || depth > 0);
  }
  book::wgmma_commit();
}

/// Waits until `sums` can be read.
template <int Count>
__device__ void finish_step(float (&sums)[Count]) {
  book::wgmma_wait<0>();
  book::pin_registers(sums);
}
// end: step

/// Keeps the two consumers out of step, if it is `Wanted`. It uses named barriers 4 and
/// 5, since book::sync_warpgroup() has those below.
template <bool Wanted>
struct Turns {
  int consumer;  ///< This one: 0 or 1.

  /// Waits at this consumer's barrier until the other has arrived there too.
  __device__ void await() const {
    if constexpr (Wanted) {
      asm volatile("bar.sync %0, 256;" : : "r"(4 + consumer) : "memory");
    }
  }

  /// Arrives at the other consumer's barrier, and does not wait.
  __device__ void pass() const {
    if constexpr (Wanted) {
      asm volatile("bar.arrive %0, 256;" : : "r"(5 - consumer) : "memory");
    }
  }
};

// begin: promote
/// Adds one step to `sums`. Each half of the tile starts from nothing in `partial`.
template <bool Wanted>
__device__ void promote_step(float (&sums)[128], float (&partial)[64], const e4m3* a,
                             const e4m3* b, Turns<Wanted> turns) {
#pragma unroll
  for (int half = 0; half < 2; ++half) {
    turns.await();
    start_step(partial, a, b + half * (tile_width / 2) * tile_depth, false);
    turns.pass();
    finish_step(partial);
#pragma unroll
    for (int i = 0; i < 64; ++i) {
      sums[64 * half + i] += partial[i];
    }
  }
}
// end: promote

/// Scales and rounds a consumer's sums, and starts to store them from `corner` on.
__device__ inline void store_sums(const float (&sums)[128], float scale, Outbox& outbox,
                                  const CUtensorMap& map, int2 corner) {
  const unsigned thread = threadIdx.x % warpgroup_size;
  const unsigned row = thread / warp_size * 16 + thread % 16;
#pragma unroll
  for (int slab = 0; slab < 4; ++slab) {
    bf16* buffer = outbox[slab % 2];
    if (thread == 0) {
      book::tma_store_wait<1>();  // The store before last, which used this buffer.
    }
    book::sync_warpgroup();
#pragma unroll
    for (int piece = 0; piece < 4; ++piece) {
      std::uint32_t words[4];
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const int first = 32 * slab + 8 * piece + 2 * i;
        words[i] = book::pack_bf16(scale * sums[first], scale * sums[first + 1]);
      }
      const unsigned chunk = (2 * piece + thread % warp_size / 16) ^ (row % 8);
      book::store_matrices(buffer + row * 64 + chunk * 8, words);
    }
    book::fence_async_proxy();
    book::sync_warpgroup();
    if (thread == 0) {
      book::tma_store(buffer, map, corner.y, corner.x + 64 * slab);
      book::tma_store_commit();
    }
  }
}

/// The first column and row of a tile of C: down each column of a band, then across.
__device__ inline int2 corner_of(int tile, int down, int across) {
  const int above = tile / (band_tiles * across) * band_tiles;
  const int rows = min(band_tiles, down - above);
  const int place = tile - above * across;
  return {place / rows * tile_width, (above + place % rows) * tile_height};
}

/// Launch it with launch_hopper().
template <Accumulation Mode>
__global__ void __launch_bounds__(block_threads, 1)
    multiply_hopper([[maybe_unused]] const __grid_constant__ Maps maps,
                    [[maybe_unused]] Product product) {
#if BOOK_HAS_WGMMA
  auto& [stages, outboxes, full, empty] = book::aligned_shared_storage<Storage>();
  if (threadIdx.x == 0) {
    for (int slot = 0; slot < stage_count; ++slot) {
      full[slot].initialize(1);
      empty[slot].initialize(2 * warpgroup_size / warp_size);
    }
    book::publish_barriers();
  }
  __syncthreads();

  const int down = pieces_in(product.m, tile_height);
  const int across = pieces_in(product.n, tile_width);
  const int steps = pieces_in(product.k, tile_depth);
  const int consumer = __shfl_sync(0xffffffff, threadIdx.x / warpgroup_size, 0) - 1;
  unsigned count = 0;  // The steps so far, in all tiles.
  if (consumer >= 0) {
    book::claim_registers<232>();
    [[maybe_unused]] float partial[64] = {};
    const Turns<Mode == Accumulation::promoted> turns{consumer};
    if (consumer == 1) {
      turns.pass();  // Consumer 0 goes first.
    }
    for (int tile = blockIdx.x; tile < down * across; tile += gridDim.x) {
      float sums[128] = {};
      for (int step = 0; step < steps; ++step, ++count) {
        const int slot = count % stage_count;
        full[slot].wait(count / stage_count % 2);
        const e4m3* a = stages[slot].a + consumer * 64 * tile_depth;
        if constexpr (Mode == Accumulation::fast) {
          start_step(sums, a, stages[slot].b, true);
          finish_step(sums);
        } else {
          promote_step(sums, partial, a, stages[slot].b, turns);
        }
        if (threadIdx.x % warp_size == 0) {
          empty[slot].arrive();
        }
      }
      int2 corner = corner_of(tile, down, across);
      corner.y += 64 * consumer;
      store_sums(sums, product.scale, outboxes[consumer], maps.c, corner);
    }
    if (consumer == 0) {
      turns.await();  // The other has passed it once more.
    }
    if (threadIdx.x % warpgroup_size == 0) {
      book::tma_store_wait<0>();
    }
  } else {
    book::release_registers<40>();
    for (int tile = blockIdx.x; tile < down * across && threadIdx.x == 0;
         tile += gridDim.x) {
      const int2 corner = corner_of(tile, down, across);
      for (int step = 0; step < steps; ++step, ++count) {
        const int slot = count % stage_count;
        const int pair = step * tile_depth / 2;  // The maps count pairs of elements.
        empty[slot].wait((count / stage_count + 1) % 2);
        full[slot].arrive_and_expect(sizeof(Stage));
        book::tma_load(stages[slot].a, maps.a, corner.y, pair, full[slot]);
        book::tma_load(stages[slot].b, maps.b, corner.x, pair, full[slot]);
      }
    }
  }
#endif
}

/// Starts a product with no empty side. Every row of the three matrices must be aligned
/// to 16 bytes, as the TMA demands.
template <Accumulation Mode>
void launch_hopper(const Product& product) {
  const auto [a, b, c, m, n, k, scale] = product;
  if (book::compiled_instructions() != book::Instructions::hopper) {
    book::fail("FP8 on the tensor cores needs a build for sm_90a.");
  }
  if (k % 16 != 0 || n % 8 != 0) {
    book::fail("FP8 on the tensor cores needs K a multiple of 16, and N of 8.");
  }
  // The TMA only moves bytes, so two E4M3s can travel as one BF16.
  const Maps maps{
      book::tensor_map_2d(reinterpret_cast<const bf16*>(a), m, k / 2, tile_height),
      book::tensor_map_2d(reinterpret_cast<const bf16*>(b), n, k / 2, tile_width),
      book::tensor_map_2d(c, m, n, 64)};
  const int tiles = pieces_in(m, tile_height) * pieces_in(n, tile_width);
  const int blocks = pieces_in(tiles, pieces_in(tiles, book::multiprocessors()));
  constexpr int bytes = sizeof(Storage) + book::tile_alignment;
  book::allow_shared_memory(multiply_hopper<Mode>, bytes);
  multiply_hopper<Mode><<<blocks, block_threads, bytes>>>(maps, product);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace quantization::fp8
