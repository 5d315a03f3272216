/// @file
/// What the two benchmarks share: a large graph, its sources, and the timing.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "../../common/benchmark.cuh"
#include "../../common/cold_timing.cuh"
#include "cpu_search.hpp"
#include "device_graph.cuh"
#include "large_graph.cuh"
#include "variants.cuh"

namespace graphs {

/// How often each search is timed from each source.
constexpr int rounds = 7;

/// A graph on both sides, with the right levels from each of its sources.
struct Problem {
  HostGraph host;                               ///< The graph.
  DeviceGraph device;                           ///< Its copy.
  CpuSearch cpu;                                ///< The search that is trusted.
  std::vector<unsigned> sources;                ///< Where the searches start.
  std::vector<std::vector<unsigned>> expected;  ///< The levels from each.
  double levels = 0;                            ///< The mean of Summary::levels.
  double traversed = 0;                         ///< The mean of Summary::traversed.

  /// Makes the graph, and picks `count` sources that have edges: random ones, but for
  /// the end of a path and the root of a tree.
  Problem(const Recipe& recipe, unsigned count)
      : host(make_large_graph(recipe)), device(host), cpu(host) {
    const bool from_first =
        recipe.family == Family::path || recipe.family == Family::tree;
    for (unsigned draw = 0; sources.size() < count; ++draw) {
      const unsigned source =
          from_first ? 0 : book::random_bits(draw, 1) % host.vertices();
      if (host.out.degree(source) > 0) {
        sources.push_back(source);
        expected.push_back(cpu.levels_from(source));
        const Summary summary = summary_of(host, expected.back());
        levels += 1.0 * summary.levels / count;
        traversed += 1.0 * summary.traversed / count;
      }
    }
  }

  /// Checks each of `entrants` from every source, and then times them in turn, from a
  /// cold cache. The time includes the reset of the levels.
  std::vector<book::Result> on_gpu(const std::string& case_name,
                                   const std::vector<Variant>& entrants) {
    for (const Variant& variant : entrants) {
      for (std::size_t index = 0; index < sources.size(); ++index) {
        if (device.levels_from(sources[index], variant.search) != expected[index]) {
          book::fail(case_name + ", " + variant.name + ": the levels are wrong.");
        }
      }
    }
    std::vector<std::vector<double>> samples(entrants.size());
    for (int round = 0; round < rounds; ++round) {
      for (std::size_t index = 0; index < entrants.size(); ++index) {
        samples[index].push_back(mean_over_sources([&](unsigned source) {
          return book::time_with_cold_cache([&] {
            entrants[index].search(device.graph, source, device.levels.data(),
                                   device.workspace);
          });
        }));
      }
    }
    std::vector<book::Result> results;
    for (std::size_t index = 0; index < entrants.size(); ++index) {
      results.push_back(row(case_name, entrants[index].name, samples[index]));
    }
    return results;
  }

  /// Times the CPU's direction-optimising search.
  book::Result on_all_cores(const std::string& case_name) {
    std::vector<double> samples(rounds);
    for (double& sample : samples) {
      sample = mean_over_sources([&](unsigned source) {
        return book::time_on_host([&] { cpu.levels_from(source); });
      });
    }
    book::Result result = row(case_name, "all cores", samples);
    result.metrics["cores"] = CpuSearch::threads();
    return result;
  }

 private:
  double mean_over_sources(const std::function<double(unsigned)>& time) const {
    double total = 0;
    for (const unsigned source : sources) {
      total += time(source);
    }
    return total / sources.size();
  }

  book::Result row(const std::string& case_name, const std::string& name,
                   const std::vector<double>& samples) const {
    book::Result result{case_name, name, book::summarize(samples)};
    result.metrics["gteps"] = traversed / result.timing.median_ms / 1e6;
    result.metrics["us_per_level"] = result.timing.median_ms * 1e3 / levels;
    return result;
  }
};

}  // namespace graphs
