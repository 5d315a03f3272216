/// @file
/// The measurements behind the chapter's charts: `warps --bench` and `warps --profile`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "../../common/benchmark.cuh"
#include "../../common/compare_in_parallel.hpp"
#include "../../common/device_buffer.cuh"
#include "kernels.cuh"

namespace warps {

/// The elements in an experiment on divergence.
constexpr std::size_t loop_count = 1 << 24;

/// The elements in a copy: 256 MiB, several times the size of the L2 cache.
constexpr std::size_t copy_count = 1 << 26;

/// A random input, on the host and on the device, and room for an output.
struct Problem {
  /// The input repeats every `repeat` elements. If that is a multiple of 1,024, every
  /// kernel's output repeats too, and the CPU need work out only the first stretch.
  Problem(std::size_t count, std::size_t repeat)
      : period(repeat),
        input(repeating_floats(count, repeat)),
        device_input(input),
        device_output(count) {}

  /// `count` random floats that start again every `period`.
  static std::vector<float> repeating_floats(std::size_t count, std::size_t period) {
    std::vector<float> values = book::random_floats(std::min(count, period), 1);
    values.resize(count);
    for (std::size_t i = period; i < count; ++i) {
      values[i] = values[i - period];
    }
    return values;
  }

  /// Launches `variant` on the whole input.
  void launch(const Variant& variant) const {
    variant.launch(device_input.data(), device_output.data(), input.size());
  }

  /// Runs `variant` and compares every element of its output with the reference.
  book::Comparison check(const Variant& variant) {
    device_output.poison();
    launch(variant);
    CUDA_CHECK(cudaGetLastError());
    std::vector<book::Expected> expected(std::min(input.size(), period));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      expected[i] = variant.expected(input, i);
    }
    return book::compare_in_parallel(
        device_output.download(), [&](std::size_t i) { return expected[i % period]; });
  }

  std::size_t period;                       ///< How often the input repeats.
  std::vector<float> input;                 ///< The input, on the host.
  book::DeviceBuffer<float> device_input;   ///< The same on the device.
  book::DeviceBuffer<float> device_output;  ///< Where the kernels write.
};

/// The period of the inputs. The factor of 11 keeps it out of step with the blocks.
constexpr std::size_t input_period = 11 * 1024;

/// Verifies an experiment's variants, then times them in turn. Returns a row for each.
inline std::vector<book::Result> time_variants(const Experiment& experiment,
                                               Problem& problem) {
  std::vector<book::Contender> contenders;
  for (const Variant& variant : experiment.variants) {
    const book::Comparison comparison = problem.check(variant);
    if (!comparison.passed()) {
      book::fail(experiment.name + ", " + variant.name + ": " + comparison.describe());
    }
    contenders.push_back({variant.name, [&] { problem.launch(variant); }});
  }
  const std::vector<book::Timing> timings = book::race(contenders, 21);
  std::vector<book::Result> rows;
  for (std::size_t index = 0; index < timings.size(); ++index) {
    rows.push_back({experiment.name, contenders[index].name, timings[index]});
    if (const int setting = experiment.variants[index].setting; setting > 0) {
      rows.back().metrics["setting"] = setting;
    }
  }
  return rows;
}

/// The bandwidth of a copy of `copy_count` floats that took as long as `row` says.
inline double copy_gb_per_s(const book::Result& row) {
  return 2.0 * sizeof(float) * copy_count / row.timing.median_ms / 1e6;
}

/// Times the sweeps of resident warps, as far as this GPU's SMs go, and a device copy.
inline void measure_latency_hiding(book::Benchmark& benchmark, Problem& problem) {
  const int most_warps = supply_of_device().warps;
  for (Experiment& experiment : latency_experiments()) {
    std::erase_if(experiment.variants,
                  [=](const Variant& variant) { return variant.setting > most_warps; });
    for (book::Result& row : time_variants(experiment, problem)) {
      row.metrics["gb_per_s"] = copy_gb_per_s(row);
      benchmark.add(row);
    }
  }
  const std::size_t bytes = problem.device_input.bytes();
  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpy(problem.device_output.data(), problem.device_input.data(),
                          bytes, cudaMemcpyDeviceToDevice));
  };
  benchmark.measure(
      "baseline",
      {{.name = "device copy", .work = copy, .bytes = 2.0 * bytes, .baseline = true}});
}

/// Times each of the `limits`, and notes what fits by hand and by the runtime.
inline void measure_limits(book::Benchmark& benchmark, Problem& problem) {
  const Supply sm = supply_of_device();
  std::vector<book::Result> rows = time_variants(limits_experiment(), problem);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Limit& limit = limits[index];
    const Fit fit = ask_runtime(limit.kernel, limit.threads, limit.shared_bytes);
    const Demand demand{limit.threads, fit.registers, limit.shared_bytes};
    rows[index].metrics = {
        {"threads", limit.threads},
        {"registers", fit.registers},
        {"shared_kib", limit.shared_bytes / 1024},
        {"by_hand", blocks_by_hand(sm, demand)},
        {"by_runtime", fit.blocks},
        {"occupancy", 1.0 * fit.blocks * limit.threads / warp_size / sm.warps},
        {"gb_per_s", copy_gb_per_s(rows[index])}};
    benchmark.add(rows[index]);
  }
}

/// Times grids on either side of each whole number of waves. The blocks are small, and
/// take so much shared memory that the few on an SM do not slow each other down.
inline void measure_waves(book::Benchmark& benchmark) {
  constexpr int threads = 64;
  constexpr int shared_bytes = 48 * 1024;
  constexpr int steps = 64 * loop_steps;
  const LoopKernel kernel = many_paths<1, 32>;
  const auto launch = [=](const float* input, float* output, std::size_t count) {
    kernel<<<count / threads, threads, shared_bytes>>>(input, output, count, steps);
  };
  const auto expected = [](std::span<const float> input, std::size_t i) {
    return expected_approach(input[i], 1, steps);
  };
  int resident = 0;
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, threads,
                                                           shared_bytes));
  const int wave = resident * attribute(cudaDevAttrMultiProcessorCount);
  for (int full = 0; full < 4 * wave; full += wave) {
    for (const int blocks : {full + 1, full + wave / 2, full + wave}) {
      Problem problem(std::size_t{threads} * blocks, threads);
      const Variant variant{std::to_string(blocks) + " blocks", launch, expected,
                            blocks};
      benchmark.add(time_variants({"waves", {variant}}, problem).front());
    }
  }
}

/// Runs every measurement.
inline void run_benchmark(book::Benchmark& benchmark) {
  constexpr std::size_t bytes = 2 * (loop_count + copy_count) * sizeof(float);
  book::require_memory(bytes, bytes);
  Problem loops(loop_count, input_period);
  for (const Experiment& experiment : divergence_experiments()) {
    for (const book::Result& row : time_variants(experiment, loops)) {
      benchmark.add(row);
    }
  }
  Problem copies(copy_count, input_period);
  measure_latency_hiding(benchmark, copies);
  measure_limits(benchmark, copies);
  measure_waves(benchmark);
  benchmark.save();
}

/// Launches each variant once at the benchmark's size, for a profiler to watch.
inline void run_profile() {
  constexpr std::size_t bytes = 2 * (loop_count + copy_count) * sizeof(float);
  book::require_memory(bytes, bytes);
  const Problem loops(loop_count, input_period);
  const Problem copies(copy_count, input_period);
  const std::size_t first_copy = divergence_experiments().size();
  const std::vector<Experiment> experiments = all_experiments();
  for (std::size_t index = 0; index < experiments.size(); ++index) {
    for (const Variant& variant : experiments[index].variants) {
      (index < first_copy ? loops : copies).launch(variant);
      CUDA_CHECK(cudaGetLastError());
    }
  }
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace warps
