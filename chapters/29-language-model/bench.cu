// The measurements behind chapter 29's charts. `tools/book bench 29` runs them, as does
//
//   nvcc -std=c++20 -O3 -gencode=arch=compute_90a,code=sm_90a bench.cu -o bench &&
//   ./bench
//
// The weights are random. Nothing that is timed depends on their values.

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "../../common/benchmark.cuh"
#include "../../common/random.cuh"
#include "made_up.cuh"
#include "reference.hpp"
#include "variants.cuh"
#include "writer.cuh"

namespace llama {

/// A way to take a step, and its name.
using Entrant = std::pair<std::string, Step>;

/// Ends the program unless the logits after some steps agree with those after a prompt
/// of the same tokens, which goes through other kernels. The host would take minutes.
void verify(Sequence& sequence, const Entrant& entrant, int steps = 16) {
  const Config& config = sequence.model.config;
  std::vector<int> text = made_up_prompt(config, 1);
  sequence.logits.poison();
  write(sequence, entrant.second, text, steps, steps,
        [&](int token) { text.push_back(token); });
  const std::vector<float> logits = sequence.logits.download();
  text.pop_back();
  write(sequence, separate_step(sequence), text, 1, 1, [](int) {});
  const std::vector<float> other = sequence.logits.download();
  if (relative_error(logits, {other.begin(), other.end()}) > 2 * tolerance(config)) {
    book::fail(entrant.first + ": its logits disagree with those after a prompt.");
  }
}

/// Times `steps` steps that follow `context` tokens, and gives each row for one token.
/// The "bound" is a device copy that moves as many bytes as a step must read.
std::vector<book::Result> race(const std::string& name, Sequence& sequence, int context,
                               int steps, const std::vector<Entrant>& entrants,
                               double bytes_a_weight = 2) {
  const Model& model = sequence.model;
  const double weights = bytes_a_weight * model.sizes.weights(model.config.layers);
  const double cache =
      4.0 * model.config.layers * model.sizes.keys * (context + steps / 2.0);
  const double bytes = weights + cache;
  book::fill_random(sequence.caches.data(), sequence.caches.size(), 1);
  sequence.start(made_up_prompt(model.config, context + 1));
  advance<<<1, 1>>>(sequence.position.data(), context);

  std::vector<book::Contender> contenders;
  for (const Entrant& entrant : entrants) {
    contenders.push_back({entrant.first, [&] {
                            for (int step = 0; step < steps; ++step) {
                              entrant.second();
                            }
                            advance<<<1, 1>>>(sequence.position.data(), -steps);
                          }});
  }
  // The copy is timed by itself, and first: straight after a step, it runs slower.
  constexpr std::size_t copied = 1 << 30;
  const book::DeviceBuffer<char> room(2 * copied);
  book::fill_random(reinterpret_cast<float*>(room.data()), copied / 4, 2);
  book::Contender copy = book::device_copy(room.data() + copied, room.data(), copied);
  copy.name = "bound";
  const book::Result bound = book::race_results(name, {copy}, 61)[0];
  std::vector<book::Result> results = book::race_results(name, contenders, 5);
  results.push_back(bound);
  for (book::Result& result : results) {
    const double share = result.baseline ? bytes / (2.0 * copied) : 1.0 / steps;
    book::Timing& timing = result.timing;
    timing = {timing.median_ms * share, timing.low_ms * share, timing.high_ms * share};
    result.metrics = {{"tokens_per_s", 1e3 / timing.median_ms},
                      {"gb_per_s", bytes / timing.median_ms / 1e6},
                      {"gigabytes", bytes / 1e9},
                      {"context", 1.0 * context}};
  }
  return results;
}

void add_all(book::Benchmark& benchmark, const std::vector<book::Result>& results) {
  for (const book::Result& result : results) {
    benchmark.add(result);
  }
}

/// Times every variant on tokens 128 to 191, and the fastest with 4-bit weights.
void measure_ladder(book::Benchmark& benchmark, Model& model) {
  Sequence sequence(model, 192);
  std::vector<Entrant> entrants;
  for (const Variant& variant : variants) {
    entrants.emplace_back(variant.name, variant.step_of(sequence));
    verify(sequence, entrants.back());
  }
  add_all(benchmark, race("1B", sequence, 128, 64, entrants));
  // Quantising changes the answer, so test.cu checks these kernels on other weights.
  const Entrant four_bits{"early start", fastest_step(sequence, model.quantised())};
  add_all(benchmark, race("1B, 4 bits", sequence, 128, 64, {four_bits}, 4.5 / 8));
}

/// Times the fastest variant after longer and longer texts.
void measure_contexts(book::Benchmark& benchmark, const Model& model) {
  std::vector<book::Result> points;
  for (int context = 256; context <= 65'536; context *= 4) {
    Sequence sequence(model, context + 16);
    for (const book::Result& point :
         race("", sequence, context, 16, {{"ours", early_step(sequence)}})) {
      points.push_back({"contexts: " + point.variant, std::to_string(context),
                        point.timing, false, point.metrics});
    }
  }
  std::ranges::stable_sort(points, std::greater(), &book::Result::case_name);
  add_all(benchmark, points);
}

/// Times prompts of several lengths.
void measure_prefill(book::Benchmark& benchmark, const Model& model) {
  for (const int tokens : {16, 128, 1024, 4096}) {
    Sequence sequence(model, tokens + 1);
    verify(sequence, {"prefill", early_step(sequence)}, tokens + 1);
    sequence.start(made_up_prompt(model.config, tokens));
    const auto work = [&] {
      prefill(sequence, tokens);
      advance<<<1, 1>>>(sequence.position.data(), -tokens);
    };
    const double weights =
        model.sizes.weights(model.config.layers) - model.sizes.weights(0);
    book::Result result = book::race_results(
        "prefill",
        {{std::to_string(tokens) + " tokens", work, 0, 2 * weights * tokens}}, 9)[0];
    result.metrics["tokens_per_s"] = 1e3 * tokens / result.timing.median_ms;
    benchmark.add(result);
  }
}

/// Times the fastest variant on a model of another shape, if it fits.
void measure_shape(book::Benchmark& benchmark, const char* name, const Config& config) {
  std::size_t free = 0;
  std::size_t total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  if (2.2 * Sizes(config).weights(config.layers) + 3e9 > free) {
    std::printf("%s is left out: it does not fit this GPU.\n", name);
    return;
  }
  const Model model(config);
  randomise(model);
  Sequence sequence(model, 160);
  const Entrant entrant{"early start", early_step(sequence)};
  verify(sequence, entrant);
  add_all(benchmark, race(name, sequence, 128, 32, {entrant}));
}

}  // namespace llama

int main(int argc, char** argv) {
  using namespace llama;
  book::Options options("Times decoding and prefill, with random weights.");
  book::Benchmark benchmark(options);
  options.parse(argc, argv);
  book::require_gpu();
  {
    Model model(one_billion());
    randomise(model);
    measure_ladder(benchmark, model);
    measure_contexts(benchmark, model);
    measure_prefill(benchmark, model);
  }
  measure_shape(benchmark, "135M",
                completed({.layers = 30,
                           .width = 576,
                           .hidden = 1536,
                           .heads = 9,
                           .key_heads = 3,
                           .head_width = 64,
                           .vocabulary = 49'152,
                           .tied = true}));
  measure_shape(benchmark, "8B",
                completed({.layers = 32,
                           .width = 4096,
                           .hidden = 14'336,
                           .heads = 32,
                           .key_heads = 8,
                           .head_width = 128,
                           .vocabulary = 128'256}));
  benchmark.save();
}
