/// @file
/// Reads a prompt: all of its tokens go through each matrix together.
#pragma once

#include <algorithm>

#include "../../../common/check.cuh"
#include "../../../common/machine.cuh"
#include "../../../common/tensor_cores.cuh"
#include "../decoders/1-separate.cuh"
#include "../sequence.cuh"
#include "attention.cuh"
#include "matrix_product.cuh"

namespace llama {

/// Starts multiply_tokens() with tiles of `Side` by `Side`.
template <int Side, typename Ending>
void multiply_in_tiles(Bf16Matrix tokens, Bf16Matrix weights, Ending ending,
                       cudaStream_t stream) {
  constexpr int bytes = stages_for(Side) * sizeof(Stage<Side>);
  book::allow_shared_memory(multiply_tokens<Side, Ending>, bytes);
  const dim3 blocks(book::blocks_for(tokens.rows, Side),
                    book::blocks_for(weights.rows, Side));
  multiply_tokens<Side>
      <<<blocks, product_threads, bytes, stream>>>(tokens, weights, ending);
}

/// Multiplies `weights` by the `inputs` of each of `count` tokens, and ends the sums.
template <typename Ending>
void multiply_prompt(const Sequence& sequence, Bf16Matrix weights, int count,
                     Ending ending) {
  const int fours = count * weights.columns / 4;
  round_to_bf16<<<book::blocks_for(fours, threads_per_block), threads_per_block, 0,
                  sequence.stream>>>(
      reinterpret_cast<const float4*>(sequence.inputs.data()), fours,
      reinterpret_cast<uint2*>(sequence.rounded.data()));
  const Bf16Matrix tokens{sequence.rounded.data(), count, weights.columns};
  // begin: tile
  const auto suits = [&](int side) {
    const int blocks =
        book::blocks_for(count, side) * book::blocks_for(weights.rows, side);
    return count > side / 2 && blocks >= book::multiprocessors() * 9 / 10;
  };
  if (suits(128)) {
    multiply_in_tiles<128>(tokens, weights, ending, sequence.stream);
  } else if (suits(64)) {
    multiply_in_tiles<64>(tokens, weights, ending, sequence.stream);
  } else {
    multiply_in_tiles<32>(tokens, weights, ending, sequence.stream);
  }
  // end: tile
}

/// Starts the attention of the next `count` tokens, in `heads` heads.
inline void attend_together(const Attention& job, int heads, int count,
                            cudaStream_t stream) {
  const int width = job.cache.head_width;
  const auto kernel = width == 32    ? attend_prompt<32>
                      : width == 64  ? attend_prompt<64>
                      : width == 128 ? attend_prompt<128>
                                     : attend_prompt<256>;
  const dim3 blocks(heads, book::blocks_for(count, prompt_queries));
  kernel<<<blocks, prompt_threads, 0, stream>>>(job, count);
}

/// Takes the next `count` tokens through every layer.
inline void pass_together(const Sequence& sequence, int count) {
  const Model& model = sequence.model;
  const cudaStream_t stream = sequence.stream;
  float* residual = sequence.residual.data();
  const auto norm = [&](const Bf16* gains) {
    normalise<<<count, threads_per_block, 0, stream>>>(
        residual, model.sizes.width, sequence.norm(gains), sequence.inputs.data());
  };
  // begin: layers
  embed<<<count, threads_per_block, 0, stream>>>(
      sequence.text.data(), sequence.position.data(), model.embeddings, residual);
  for (int index = 0; index < model.config.layers; ++index) {
    const Layer<Bf16Matrix>& layer = model.network.layers[index];
    norm(layer.attention_gains);
    multiply_prompt(sequence, layer.query_key_value, count, sequence.rotate(index));
    attend_together(sequence.attention(index), model.config.heads, count, stream);
    multiply_prompt(sequence, layer.output, count, sequence.add());

    norm(layer.mlp_gains);
    multiply_prompt(sequence, layer.gate_and_up, count, sequence.gate());
    multiply_prompt(sequence, layer.down, count, sequence.add());
  }
  // end: layers
}

/// Starts to fill the cache for the next `count` tokens, which are already in the text.
/// A build with no BF16 on its tensor cores takes them one at a time.
inline void prefill(const Sequence& sequence, int count) {
  const bool together = book::compiled_instructions() != book::Instructions::turing;
  const int chunk = together ? sequence.chunk : 1;
  for (int done = 0; done < count; done += chunk) {
    const int tokens = std::min(chunk, count - done);
    if (together) {
      pass_together(sequence, tokens);
    } else {
      pass_through_layers(sequence);
    }
    advance<<<1, 1, 0, sequence.stream>>>(sequence.position.data(), tokens);
  }
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace llama
