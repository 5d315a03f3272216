/// @file
/// The tables of kernels that the program, the tests and the benchmark all use.
#pragma once

#include <array>

#include "../../common/tensor_cores.cuh"
#include "fp8/hopper.cuh"
#include "fp8/plain.cuh"
#include "kernels/1-bytes.cuh"
#include "kernels/2-words.cuh"
#include "kernels/3-exponent.cuh"
#include "kernels/4-tensor-cores.cuh"
#include "kernels/5-shared-tokens.cuh"
#include "quantize.cuh"
#include "reference.cuh"

namespace quantization {

using book::Instructions;

/// The most tokens that a variant takes: a grid's limit.
constexpr int most_tokens = 65'535;

/// A way to multiply 4-bit weights by from 1 to `most_tokens` tokens.
struct Variant {
  const char* name;
  void (*launch)(const FourBitWeights&, Tokens);
  Instructions needs = Instructions::turing;
};

inline void launch_bytes(const FourBitWeights& weights, Tokens tokens) {
  launch_by_rows(multiply_bytes, weights.plain, tokens);
}

inline void launch_words(const FourBitWeights& weights, Tokens tokens) {
  launch_by_rows(multiply_words, weights.plain, tokens);
}

inline void launch_exponent(const FourBitWeights& weights, Tokens tokens) {
  launch_by_rows(multiply_exponent, weights.plain, tokens);
}

template <void (*Launch)(PackedMatrix, Tokens)>
void on_packed(const FourBitWeights& weights, Tokens tokens) {
  if (book::compiled_instructions() < Instructions::ampere) {
    book::fail("BF16 on the tensor cores needs a build for sm_80 or later.");
  }
  Launch(weights.packed, tokens);
}

inline const std::array<Variant, 5> variants{{
    {"bytes", launch_bytes},
    {"words", launch_words},
    {"exponent", launch_exponent},
    {"tensor cores", on_packed<launch_tensor_cores>, Instructions::ampere},
    {"shared tokens", on_packed<launch_shared_tokens>, Instructions::ampere},
}};

/// A way to multiply two FP8 matrices.
struct Fp8Variant {
  const char* name;
  void (*launch)(const fp8::Product&);
  Instructions needs;
  double slack;  ///< For Reference::check().
};

inline const std::array<Fp8Variant, 4> fp8_variants{{
    {"plain", fp8::launch_plain, Instructions::turing, float_slack},
    {"fast", fp8::launch_hopper<fp8::Accumulation::fast>, Instructions::hopper,
     fp8_slack},
    {"no turns", fp8::launch_hopper<fp8::Accumulation::no_turns>, Instructions::hopper,
     fp8_slack},
    {"promoted", fp8::launch_hopper<fp8::Accumulation::promoted>, Instructions::hopper,
     fp8_slack},
}};

}  // namespace quantization
