/// @file
/// Step 1: a kernel for each operation.
#pragma once

#include "../../../common/check.cuh"
#include "../../../common/machine.cuh"
#include "../kernels/vector_product.cuh"
#include "../sequence.cuh"

namespace llama {

/// Stores the product of `matrix` and the vector `inputs`.
inline void multiply(const Sequence& sequence, Bf16Matrix matrix, const float* inputs,
                     float2* outputs) {
  const dim3 block = block_for(matrix.columns);
  const unsigned blocks = book::blocks_for(matrix.rows / 2, block.y);
  const int bytes = matrix.columns * sizeof(float);
  make_room(multiply_vector<Bf16Matrix, Store>, bytes);
  multiply_vector<<<blocks, block, bytes, sequence.stream>>>(matrix, inputs, Norm{},
                                                             Store{outputs, 0});
}

/// Takes the current token through every layer.
inline void pass_through_layers(const Sequence& sequence) {
  const Model& model = sequence.model;
  const cudaStream_t stream = sequence.stream;
  float* residual = sequence.residual.data();
  float* inputs = sequence.inputs.data();
  float2* outputs = Sequence::as_pairs(sequence.outputs);
  // begin: helpers
  const auto norm = [&](const Bf16* gains) {
    normalise<<<1, threads_per_block, 0, stream>>>(residual, model.sizes.width,
                                                   sequence.norm(gains), inputs);
  };
  const auto apply = [&](Bf16Matrix matrix, auto ending) {
    multiply(sequence, matrix, inputs, outputs);
    const unsigned blocks = book::blocks_for(matrix.rows / 2, threads_per_block);
    finish<<<blocks, threads_per_block, 0, stream>>>(outputs, matrix.rows / 2, ending);
  };
  // end: helpers

  // begin: layers
  embed<<<1, threads_per_block, 0, stream>>>(
      sequence.text.data(), sequence.position.data(), model.embeddings, residual);
  for (int index = 0; index < model.config.layers; ++index) {
    const Layer<Bf16Matrix>& layer = model.network.layers[index];
    norm(layer.attention_gains);
    apply(layer.query_key_value, sequence.rotate(index));
    const dim3 blocks(model.config.heads, sequence.splits);
    attend<<<blocks, sequence.attention_block(), 0, stream>>>(
        sequence.attention(index));
    apply(layer.output, sequence.add());

    norm(layer.mlp_gains);
    apply(layer.gate_and_up, sequence.gate());
    apply(layer.down, sequence.add());
  }
  // end: layers
}

/// The grid of choose(): four tokens for each thread.
inline unsigned choice_blocks(const Config& config) {
  return book::blocks_for(config.vocabulary, 4 * threads_per_block);
}

/// Starts one step: the current token goes through, and the next is chosen.
inline void step_separately(const Sequence& sequence) {
  const Model& model = sequence.model;
  const cudaStream_t stream = sequence.stream;
  // begin: step
  pass_through_layers(sequence);
  normalise<<<1, threads_per_block, 0, stream>>>(
      sequence.residual.data(), model.sizes.width,
      sequence.norm(model.network.final_gains), sequence.inputs.data());
  multiply(sequence, model.network.head, sequence.inputs.data(),
           Sequence::as_pairs(sequence.logits));
  choose<<<choice_blocks(model.config), threads_per_block, 0, stream>>>(
      sequence.logits.data(), model.config.vocabulary, sequence.sampling,
      sequence.position.data(), sequence.text.data());
  advance<<<1, 1, 0, stream>>>(sequence.position.data(), 1);
  // end: step
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace llama
