/// @file
/// A rack of test tubes in both memories, and the five ways to get its answer.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare_in_parallel.hpp"
#include "../../common/device_buffer.cuh"
#include "kernels.cuh"

namespace architecture {

/// The steps of the light task.
constexpr unsigned light_steps = 1;

/// The steps of the heavy task.
constexpr unsigned heavy_steps = 1024;

/// The amounts repeat after this many tubes, so that checking millions of them costs
/// little. It is a prime, so that an index that is out by whole blocks still shows.
constexpr std::size_t period = 1021;

/// Returns `count` random amounts from 1/256 to 3/256.
inline std::vector<float> starting_amounts(std::size_t count) {
  const std::vector<float> random = book::random_floats(period, 1);
  std::vector<float> amounts(count);
  for (std::size_t i = 0; i < count; ++i) {
    amounts[i] = (2 + random[i % period]) / 256;
  }
  return amounts;
}

/// The input, on the host and on the device, and room for the result on each.
struct Problem {
  Problem(std::size_t tubes, unsigned moments)
      : count(tubes),
        steps(moments),
        before(starting_amounts(count)),
        after(count),
        device_before(before),
        device_after(count) {}

  /// Fills both results with NaNs, so that a forgotten tube cannot pass.
  void poison() {
    std::ranges::fill(after, std::numeric_limits<float>::quiet_NaN());
    device_after.poison();
  }

  /// Compares the result on the device, or else the one on the host, with the
  /// reference.
  book::Comparison check(bool on_device) const {
    std::vector<book::Expected> expected(std::min(count, period));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      expected[i] = expected_after(before[i], steps);
    }
    return book::compare_in_parallel(
        on_device ? device_after.download() : after,
        [&](std::size_t i) { return expected[i % period]; });
  }

  std::size_t count;
  unsigned steps;
  std::vector<float> before;
  std::vector<float> after;
  book::DeviceBuffer<float> device_before;
  book::DeviceBuffer<float> device_after;
};

/// Runs one of the CPU's versions on the host's arrays.
template <auto version>
void run_on_cpu(Problem& problem) {
  version(problem.before.data(), problem.after.data(), problem.count, problem.steps);
}

/// How many blocks give each of `count` tubes a thread. Never 0, which is no valid
/// grid.
inline unsigned blocks_for(std::size_t count) {
  const std::size_t blocks = (count + threads_per_block - 1) / threads_per_block;
  return std::max<std::size_t>(blocks, 1);
}

// begin: on-gpu
/// The input is on the device already, and the result stays there.
inline void run_on_gpu(Problem& problem) {
  react_on_gpu<<<blocks_for(problem.count), threads_per_block>>>(
      problem.device_before.data(), problem.device_after.data(), problem.count,
      problem.steps);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

/// The input starts on the host, and the result ends there.
inline void run_with_copies(Problem& problem) {
  const std::size_t bytes = problem.count * sizeof(float);
  CUDA_CHECK(cudaMemcpy(problem.device_before.data(), problem.before.data(), bytes,
                        cudaMemcpyHostToDevice));
  run_on_gpu(problem);
  CUDA_CHECK(cudaMemcpy(problem.after.data(), problem.device_after.data(), bytes,
                        cudaMemcpyDeviceToHost));
}
// end: on-gpu

/// One way to get the answer.
struct Variant {
  const char* name;       ///< The name in the program's output and the book's charts.
  void (*run)(Problem&);  ///< Does the work, and returns when it is finished.
  bool ends_on_device;    ///< Whether the result is left in device memory.
};

/// The loop that one would write first.
constexpr Variant plain_loop{"plain loop", run_on_cpu<react_plainly>, false};
/// The baseline.
constexpr Variant one_core{"one core", run_on_cpu<react_on_one_core>, false};
/// The baseline in several threads.
constexpr Variant all_cores{"all cores", run_on_cpu<react_on_all_cores>, false};
/// A launch and a wait.
constexpr Variant gpu_alone{"GPU alone", run_on_gpu, true};
/// An upload, a launch and a download.
constexpr Variant gpu_with_copies{"GPU with copies", run_with_copies, false};

/// The table that drives the program and the tests.
constexpr std::array variants{plain_loop, one_core, all_cores, gpu_alone,
                              gpu_with_copies};

}  // namespace architecture
