// Times chapter 26's entry point on many graphs, against the best of its first four
// searches on each, and against the CPU.
//
//   nvcc -std=c++20 -O3 -arch=native -Xcompiler -fopenmp shapes.cu -o shapes
//   ./shapes && ./shapes --held-out

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "../../common/shapes.cuh"
#include "problem.cuh"

namespace graphs {

/// A row of the map. Each of its `graphs` is a Recipe's size and factor.
book::Family row(const char* name, Family family, bool directed,
                 const std::vector<std::array<std::size_t, 2>>& graphs) {
  book::Family found{name, {}};
  for (const auto& [size, factor] : graphs) {
    found.shapes.push_back({static_cast<std::size_t>(family), size, factor, directed});
  }
  return found;
}

/// The graphs of the sorts that the search was tuned on.
std::vector<book::Family> tuned_graphs() {
  return {
      row("power law", Family::power_law, false,
          {{8, 16}, {12, 16}, {16, 16}, {20, 16}}),
      row("directed power law", Family::power_law, true, {{14, 16}, {20, 16}}),
      row("uniform", Family::uniform, false, {{1024, 8}, {1 << 22, 2}, {1 << 22, 8}}),
      row("mesh", Family::mesh, false, {{32, 100}, {1024, 100}}),
      row("cube", Family::cube, false, {{160, 100}}),
      row("path", Family::path, false, {{4000, 1}}),
      row("star", Family::star, false, {{1 << 18, 1}})};
}

/// Those that nothing was tuned on.
std::vector<book::Family> held_out_graphs() {
  return {
      row("power law", Family::power_law, false, {{10, 4}, {18, 48}, {21, 5}}),
      row("directed power law", Family::power_law, true, {{17, 8}, {21, 24}}),
      row("uniform", Family::uniform, false, {{97, 3}, {50'021, 40}, {9'000'011, 1}}),
      row("directed uniform", Family::uniform, true, {{300'007, 3}, {3'000'017, 12}}),
      row("roads", Family::mesh, false, {{300, 70}, {1500, 70}}),
      row("cube", Family::cube, false, {{21, 100}, {230, 60}}),
      row("path", Family::path, true, {{33, 1}, {20'011, 1}}),
      row("star", Family::star, false, {{1001, 1}, {500'009, 1}}),
      row("tree", Family::tree, true, {{1'000'003, 2}, {5'000'011, 100}})};
}

Recipe recipe_of(const book::Numbers& numbers) {
  return {static_cast<Family>(numbers[0]), static_cast<unsigned>(numbers[1]),
          static_cast<unsigned>(numbers[2]), numbers[3] != 0};
}

/// The vertices, and the edges for each where that is a choice.
std::string describe(const book::Numbers& numbers) {
  const Recipe recipe = recipe_of(numbers);
  switch (recipe.family) {
    case Family::mesh:
      return book::with_crosses({recipe.size, recipe.size});
    case Family::cube:
      return book::with_crosses({recipe.size, recipe.size, recipe.size});
    case Family::path:
    case Family::star:
      return std::to_string(recipe.size);
    default:
      return book::with_crosses({recipe.vertices(), recipe.factor});
  }
}

/// Checks and times one graph.
std::vector<book::Result> measure_graph(const std::string& name,
                                        const book::Numbers& numbers) {
  const Recipe recipe = recipe_of(numbers);
  Problem problem(recipe, recipe.family == Family::power_law ? 4 : 1);
  const std::vector<book::Result> results = problem.on_gpu(
      name, {variants.back(), variants[0], variants[1], variants[2], variants[3]});
  book::Result best = std::ranges::min(
      std::span(results).subspan(1), {},
      [](const book::Result& result) { return result.timing.median_ms; });
  best.variant = "the best simple search";
  best.baseline = true;
  book::Result ours = results.front();
  ours.metrics["levels"] = problem.levels;
  return {ours, best, problem.on_all_cores(name)};
}

}  // namespace graphs

int main(int argc, char** argv) {
  using namespace graphs;
  const book::Survey survey{tuned_graphs(), held_out_graphs(), measure_graph, describe};
  survey.run("Times breadth-first search on many graphs.", argc, argv);
}
