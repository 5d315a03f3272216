// Records when each kernel of one layer runs, by the GPU's own clock, in every variant.
//
// needs a GPU: it reads a real clock, and allocates a model of 2.5 GB
// prints: separate.*fused.*graph.*early start.*down

#define WITH_STAMPS

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "../../../common/benchmark.cuh"
#include "../made_up.cuh"
#include "../prefill/prefill.cuh"
#include "../variants.cuh"

using namespace llama;

namespace {

// Takes a step, and returns a life for each launch: from its first block to its last.
std::vector<Life> launches_of(const Step& step) {
  unsigned count = 0;
  CUDA_CHECK(cudaMemcpyToSymbol(life_count, &count, sizeof count));
  step();
  std::vector<Life> blocks(most_lives);
  CUDA_CHECK(cudaMemcpyFromSymbol(&count, life_count, sizeof count));
  CUDA_CHECK(cudaMemcpyFromSymbol(blocks.data(), lives, sizeof lives));
  std::vector<Life> launches;
  // No block ends before the whole of the launch ahead of it has.
  for (unsigned first = 0; first < count; first += blocks.at(first).blocks) {
    Life whole = blocks.at(first);
    for (const Life& block : std::span(blocks).subspan(first, whole.blocks)) {
      whole = {std::min(whole.start, block.start), std::max(whole.end, block.end), 0};
    }
    launches.push_back(whole);
  }
  return launches;
}

}  // namespace

int main(int argc, char** argv) {
  book::Options options("Records a timeline of the ninth layer of a step.");
  book::Benchmark benchmark(options);
  options.parse(argc, argv);
  book::require_gpu();
  const Model model(one_billion());
  randomise(model);
  Sequence sequence(model, 192);
  sequence.start(made_up_prompt(model.config, 129));
  prefill(sequence, 128);

  const std::vector<std::string> fused{"QKV", "attention", "output", "gate, up",
                                       "down"};
  const std::vector<std::string> separate{"small 1", "QKV",     "small 2", "attention",
                                          "output",  "small 3", "small 4", "gate, up",
                                          "small 5", "down",    "small 6"};
  for (const Variant& variant : variants) {
    const auto& names = variant.step_of == separate_step ? separate : fused;
    const Step step = variant.step_of(sequence);
    for (int warming = 0; warming < 4; ++warming) {
      step();
    }
    const std::vector<Life> launches = launches_of(step);
    const std::size_t first = 1 + 8 * names.size();
    const unsigned long long origin = launches.at(first - 1).end;
    std::vector<book::Result> rows;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Life life = launches.at(first + i);
      const unsigned long long start = std::max(life.start, origin);
      const double length = (life.end - start) / 1e6;
      rows.push_back({variant.name,
                      names[i],
                      {length, length, length},
                      false,
                      {{"start_ms", (start - origin) / 1e6}}});
    }
    // So that the lanes come in the same order in every panel.
    std::ranges::stable_partition(rows, [](const book::Result& row) {
      return !row.variant.starts_with("small");
    });
    for (const book::Result& row : rows) {
      benchmark.add(row);
    }
  }
  benchmark.save();
}
