// The measurements behind chapter 26's charts. `tools/book bench 26` runs them, as does
//
//   nvcc -std=c++20 -O3 -arch=native -Xcompiler -fopenmp bench.cu -o bench && ./bench

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

#include "../../common/benchmark.cuh"
#include "problem.cuh"

namespace graphs {

constexpr Recipe power_law{Family::power_law, 22, 16};

/// The entry point, on a graph whose incoming edges are not known.
void search_without_pull(const Graph& graph, unsigned source, unsigned* levels,
                         Workspace& workspace) {
  search_any_graph({graph.vertices, graph.edges, graph.out, {}}, source, levels,
                   workspace);
}

/// Times every variant, and the CPU. The first row also describes the graph.
void measure_ladder(book::Benchmark& benchmark, const std::string& name,
                    Problem& problem) {
  const HostGraph& host = problem.host;
  std::vector<Variant> entrants(variants.begin(), variants.end());
  entrants.push_back({"no transpose", search_without_pull});
  std::vector<book::Result> results = problem.on_gpu(name, entrants);
  book::Result& first = results.front();
  first.metrics["vertices"] = host.vertices();
  first.metrics["edges"] = host.out.neighbours.size();
  first.metrics["largest_degree"] = host.out.degree(busiest_vertex(host));
  first.metrics["levels"] = problem.levels;
  for (std::size_t index = 0; index < results.size(); ++index) {
    results[index].baseline = entrants[index].search == search_unrolled;
    benchmark.add(results[index]);
  }
  benchmark.add(problem.on_all_cores(name));
}

/// Times the serial search from the first source. It also checks the CPU's faster one.
void measure_one_core(book::Benchmark& benchmark, const std::string& name,
                      const Problem& problem) {
  std::vector<unsigned> levels;
  const auto search = [&] {
    levels = search_serially(problem.host.out, problem.sources.front());
  };
  const book::Result result = book::race_results(
      name, {{.name = "one core", .work = search, .timer = book::time_on_host}},
      rounds)[0];
  if (levels != problem.expected.front()) {
    book::fail(name + ": the CPU's two searches disagree.");
  }
  benchmark.add(result);
}

/// The search from a problem's first source, stopped where its frontier is at `depth`.
class Snapshot {
 public:
  Progress now;  ///< The size of the frontier.

  Snapshot(Problem& problem, unsigned depth)
      : now{depth, 0, 0, 0},
        search_(prepare(problem.device.graph, problem.device.levels.data(),
                        problem.device.workspace)),
        saved_(problem.host.vertices()),
        lists_(2 * saved_.size()),
        tally_(1) {
    const Lists& out = problem.host.out;
    std::vector<unsigned> levels = problem.expected.front();
    std::vector<unsigned> list;
    std::vector<Entry> entries;
    for (unsigned vertex = 0; vertex < levels.size(); ++vertex) {
      if (levels[vertex] == depth) {
        list.push_back(vertex);
        entries.push_back({now.edges, out.offsets[vertex]});
        now.edges += out.degree(vertex);
      } else if (levels[vertex] > depth) {
        levels[vertex] = unreached;
        now.unexplored += out.degree(vertex);
      }
    }
    now.vertices = list.size();
    upload(saved_.data(), levels);
    upload(lists_.data(), list);
    upload(search_.queues + depth % 2 * levels.size(), entries);
  }

  /// Puts the levels back, and times one launch of push_level() or pull_level().
  double time(decltype(push_level)* kernel) {
    restore();
    const unsigned items = kernel == pull_level ? saved_.size() : now.edges;
    return book::time_with_cold_cache([&] {
      kernel<<<blocks_for_level(items), threads_per_block>>>(search_, now,
                                                             tally_.data());
    });
  }

  /// Puts the levels back, and launches visit_frontier().
  void visit() {
    restore();
    visit_frontier<<<book::blocks_for(now.vertices, threads_per_block),
                     threads_per_block>>>(
        search_.graph, search_.levels, now.depth, lists_.data(), now.vertices,
        lists_.data() + saved_.size(), reinterpret_cast<unsigned*>(tally_.data()));
  }

 private:
  template <typename T>
  static void upload(T* target, const std::vector<T>& values) {
    CUDA_CHECK(cudaMemcpy(target, values.data(), values.size() * sizeof(T),
                          cudaMemcpyHostToDevice));
  }

  void restore() {
    CUDA_CHECK(cudaMemcpy(search_.levels, saved_.data(), saved_.bytes(),
                          cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaMemset(tally_.data(), 0, sizeof(Tally)));
  }

  Search search_;
  book::DeviceBuffer<unsigned> saved_;
  book::DeviceBuffer<unsigned> lists_;
  book::DeviceBuffer<Tally> tally_;
};

/// Times each level of one search in both directions. The row's own time is the one
/// that should_pull() chooses.
void measure_levels(book::Benchmark& benchmark, Problem& problem) {
  const unsigned levels = summary_of(problem.host, problem.expected.front()).levels;
  for (unsigned depth = 0; depth < levels; ++depth) {
    Snapshot level(problem, depth);
    const auto time = [&](decltype(push_level)* kernel) {
      return book::summarize(
          {level.time(kernel), level.time(kernel), level.time(kernel)});
    };
    const book::Timing push = time(push_level);
    const book::Timing pull = time(pull_level);
    const bool pulls = should_pull(problem.device.graph, level.now);
    benchmark.add({"levels",
                   "level " + std::to_string(depth),
                   pulls ? pull : push,
                   false,
                   {{"vertices", level.now.vertices},
                    {"edges", level.now.edges},
                    {"push_ms", push.median_ms},
                    {"pull_ms", pull.median_ms}}});
  }
}

__global__ void do_nothing() {}

__global__ void meet_as_grid(int times) {
  for (int time = 0; time < times; ++time) {
    cg::this_grid().sync();
  }
}

__global__ void meet_as_block(int times) {
  for (int time = 0; time < times; ++time) {
    __syncthreads();
  }
}

/// Times 1,000 of each way to end a level, so that milliseconds read as microseconds.
void measure_barriers(book::Benchmark& benchmark) {
  int times = 1000;
  void* arguments[] = {&times};
  const book::DeviceBuffer<unsigned> count(1);
  const auto launches = [&](bool reads) {
    for (int time = 0; time < times; ++time) {
      if (reads) {
        CUDA_CHECK(cudaMemsetAsync(count.data(), 0, count.bytes()));
      }
      do_nothing<<<1, threads_per_block>>>();
      if (reads) {
        read_back(count.data());
      }
    }
  };
  const auto grid = [&] {
    CUDA_CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(meet_as_grid),
                                           book::multiprocessors(), large_block,
                                           arguments));
  };
  benchmark.measure(
      "empty levels",
      {{"clear, launch and read back", [&] { launches(true); }},
       {"launch alone", [&] { launches(false); }},
       {"grid barrier", grid},
       {"block barrier", [&] { meet_as_block<<<1, large_block>>>(times); }}},
      5);
}

/// Runs every measurement.
void run_benchmark(book::Benchmark& benchmark) {
  {
    Problem problem(power_law, 8);
    measure_ladder(benchmark, "power law", problem);
    measure_one_core(benchmark, "power law", problem);
    measure_levels(benchmark, problem);
  }
  const auto measure = [&](const char* name, const Recipe& recipe) {
    Problem problem(recipe, 1);
    measure_ladder(benchmark, name, problem);
    if (recipe.family != Family::uniform) {  // There it would take seconds.
      measure_one_core(benchmark, name, problem);
    }
  };
  measure("uniform", {Family::uniform, 1 << 22, 16});
  measure("mesh", {Family::mesh, 2048, 100});
  measure("path", {Family::path, 2048});
  measure_barriers(benchmark);
  benchmark.save();
}

/// Launches three kernels once each, on the level that has the most edges.
void run_for_profiler() {
  Problem problem(power_law, 1);
  const std::vector<unsigned>& levels = problem.expected.front();
  std::vector<unsigned> edges(summary_of(problem.host, levels).levels);
  for (unsigned vertex = 0; vertex < levels.size(); ++vertex) {
    if (levels[vertex] != unreached) {
      edges[levels[vertex]] += problem.host.out.degree(vertex);
    }
  }
  Snapshot level(problem, std::ranges::max_element(edges) - edges.begin());
  level.visit();
  level.time(push_level);
  level.time(pull_level);
  std::printf("Launched each kernel on level %u\n", level.now.depth);
}

}  // namespace graphs

int main(int argc, char** argv) {
  bool profile = false;
  book::Options options("Times the eight searches and the CPU on four graphs.");
  options.add_flag("--profile", profile, "launch three kernels once, on one level");
  book::Benchmark benchmark(options);
  options.parse(argc, argv);
  book::require_gpu();
  if (profile) {
    graphs::run_for_profiler();
  } else {
    graphs::run_benchmark(benchmark);
  }
}
