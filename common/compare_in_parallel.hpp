/// @file
/// The comparison for results so large that one core would take seconds to check them.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "compare.hpp"

namespace book {

/// Gives the same answer as compare(). Where the compiler has OpenMP switched on, as it
/// has under CMake, every core checks a share of a large result.
/// @param actual The result, already copied to the host.
/// @param expected_at A function from an index to that element's Expected. It is called
///     from several threads, in any order, so it must change nothing.
template <typename Reference>
Comparison compare_in_parallel(std::span<const float> actual, Reference expected_at) {
  std::size_t close = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : close) if (actual.size() > 1'000'000)
#endif
  for (std::size_t index = 0; index < actual.size(); ++index) {
    const Expected expected = expected_at(index);
    close += std::abs(actual[index] - expected.value) <= expected.tolerance;
  }
  // A failure is rare enough to go through again, in order, for its first element.
  return close == actual.size() ? Comparison{} : compare(actual, expected_at);
}

}  // namespace book
