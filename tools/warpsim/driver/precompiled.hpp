// Reading headers is most of the work on a small program, so the usual ones are kept
// precompiled in the build tree.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "process.hpp"

namespace warpsim {

/// Set N is cuda_runtime.h and the standard headers of rows 0 to N.
inline const std::array<Words, 3> header_sets{
    Words{}, Words{"string", "vector"},
    Words{"algorithm", "chrono", "functional", "random", "span", "sstream"}};

/// The lines that include the standard headers of a set.
inline std::string includes_of(std::size_t set) {
  std::string text;
  for (std::size_t row = 0; row <= set; ++row) {
    for (const std::string& header : header_sets[row]) {
      text += "#include <" + header + ">\n";
    }
  }
  return text;
}

/// The largest set that a preprocessed program includes anyway. Any more would hide a
/// missing #include, which nvcc would then refuse.
inline std::size_t largest_set(std::string_view program) {
  const auto is_included = [&](const std::string& header) {
    return program.find("/" + header + "\" 1 3") != std::string_view::npos;
  };
  std::size_t set = 0;
  while (set + 1 < header_sets.size() &&
         std::ranges::all_of(header_sets[set + 1], is_included)) {
    ++set;
  }
  return set;
}

}  // namespace warpsim
