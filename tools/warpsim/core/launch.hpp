// One launch of a kernel.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/addresses.hpp"
#include "interface.hpp"
#include "report/finding.hpp"

namespace warpsim {

constexpr unsigned max_threads = 1024;
constexpr unsigned all_lanes = 0xffffffff;

inline std::uint64_t volume(Index shape) {
  return std::uint64_t{shape.x} * shape.y * shape.z;
}

/// The coordinates of the element with this place in a box.
inline Index coordinates(std::uint64_t number, Index shape) {
  if (number < shape.x) {
    return {static_cast<unsigned>(number), 0, 0};
  }
  const std::uint64_t row = number / shape.x;
  return {static_cast<unsigned>(number % shape.x), static_cast<unsigned>(row % shape.y),
          static_cast<unsigned>(row / shape.y)};
}

struct Launch {
  struct alignas(64) Line {
    std::array<char, 64> bytes;
  };

  const Kernel* kernel;
  Index grid;
  Index block;
  std::size_t shared_bytes;  ///< The third value between the chevrons.
  Place place;
  std::vector<Line> arguments;  ///< Laid out as the kernel's parameters say.
  Index cluster = {1, 1, 1};
  bool cooperative = false;
  bool may_start_early = false;  ///< It is a programmatic dependent launch.
  int device = 0;
  unsigned resident = 1;     ///< How many of its blocks the device could hold at once.
  std::uint64_t number = 0;  ///< Tells it from every other, once it has been started.

  /// The number of the operation that it may start before the end of, or else 0.
  std::size_t overtakes = 0;

  // These are for a kernel's child.
  unsigned depth = 0;
  /// It follows the elder siblings that have the same, unless that is 0.
  std::uint64_t stream = 0;
  bool is_tail = false;  ///< It follows its parent, and all but the later tails.

  /// How many blocks must run at once.
  std::uint64_t gang() const {
    return volume(cooperative ? grid : cluster);
  }

  /// The place in the grid of the block that starts `turn`th: a cluster at a time.
  std::uint64_t place_of(std::uint64_t turn) const {
    if (volume(cluster) == 1) {
      return turn;
    }
    const Index outer =
        coordinates(turn / volume(cluster),
                    {grid.x / cluster.x, grid.y / cluster.y, grid.z / cluster.z});
    const Index inner = coordinates(turn % volume(cluster), cluster);
    const std::uint64_t z = outer.z * cluster.z + inner.z;
    return (z * grid.y + outer.y * cluster.y + inner.y) * grid.x + outer.x * cluster.x +
           inner.x;
  }

  /// Copies the arguments. `find` gives the address of each, or else null, which ends
  /// it.
  template <typename Find>
  bool take_arguments(Find find) {
    arguments.resize(kernel->argument_bytes / sizeof(Line) + 1);
    for (std::size_t index = 0; index < kernel->parameter_count; ++index) {
      const Parameter& parameter = kernel->parameters[index];
      const void* value = find(parameter, index);
      if (value == nullptr) {
        return false;
      }
      std::memcpy(reinterpret_cast<char*>(arguments.data()) + parameter.offset, value,
                  parameter.bytes);
    }
    return true;
  }

  bool has_argument_at(const void* address) const {
    return address_of(address) - address_of(arguments.data()) < kernel->argument_bytes;
  }

  bool may(Kernel::Flag flag) const {
    return (kernel->flags & flag) != 0;
  }

  /// Whether `address` is what one of the kernel's references stands for.
  bool passes_by_reference(std::uintptr_t address) const {
    const auto* values = reinterpret_cast<const char*>(arguments.data());
    return std::ranges::any_of(std::span(kernel->parameters, kernel->parameter_count),
                               [&](const Parameter& parameter) {
                                 return parameter.kind == Parameter::reference &&
                                        std::memcmp(values + parameter.offset, &address,
                                                    sizeof(address)) == 0;
                               });
  }

  /// Such as "thread (3,0,0) of block (1,0,0)".
  std::string describe(unsigned thread, std::uint64_t block_number) const {
    return words("thread ", coordinates(thread, block), " of block ",
                 coordinates(block_number, grid));
  }
};

}  // namespace warpsim
