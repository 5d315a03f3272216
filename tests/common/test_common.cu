#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "../../common/compare_in_parallel.hpp"
#include "../../common/device_buffer.cuh"
#include "../../common/machine.cuh"
#include "../../common/options.cuh"
#include "../../common/picture.cuh"
#include "../../common/sweep.cuh"
#include "../../common/testing.cuh"
#include "../../common/timing.cuh"

namespace {

book::Comparison compare_with_one(const std::vector<float>& actual) {
  return book::compare(actual, [](std::size_t) { return book::Expected{1.0, 0.25}; });
}

/// A path that no other run of these tests will use.
std::string scratch_file(const std::string& name) {
  const std::string unique = std::to_string(std::random_device()()) + "-" + name;
  return (std::filesystem::temp_directory_path() / unique).string();
}

/// Reads a file, and removes it.
std::string take_text(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(std::istreambuf_iterator<char>(file), {});
  std::filesystem::remove(path);
  return text;
}

}  // namespace

TEST_CASE("compare accepts the tolerance and no more") {
  CHECK(compare_with_one({}).passed());
  CHECK(compare_with_one({0.75f, 1.0f, 1.25f}).describe() == "correct");
  CHECK(compare_with_one({1.0f, 1.5f, 0.5f}).describe() ==
        "2 wrong, first [1] is 1.5, not 1");
}

TEST_CASE("compare rejects NaN and infinity") {
  using Limits = std::numeric_limits<float>;
  CHECK(compare_with_one({Limits::quiet_NaN(), Limits::infinity()}).wrong == 2);
}

TEST_CASE("compare_in_parallel finds one fault anywhere, and names the first") {
  std::vector<float> values(1'000'003, 1.0f);
  const auto verdict = [&] {
    const auto one = [](std::size_t) { return book::Expected{1.0, 0.25}; };
    return book::compare_in_parallel(values, one).describe();
  };
  CHECK(verdict() == "correct");
  values.back() = std::numeric_limits<float>::quiet_NaN();
  CHECK(verdict() == "1 wrong, first [1000002] is nan, not 1");
  values.back() = 1.25f;
  values[0] = values[700'000] = 1.5f;
  CHECK(verdict() == "2 wrong, first [0] is 1.5, not 1");
}

TEST_CASE("random floats depend on the seed alone and fill their range") {
  const std::vector<float> values = book::random_floats(10'000, 7);
  CHECK(values == book::random_floats(10'000, 7));
  CHECK(values != book::random_floats(10'000, 8));
  const auto [lowest, highest] = std::ranges::minmax(values);
  CHECK((lowest >= -1.0f && lowest < -0.99f));
  CHECK((highest > 0.99f && highest < 1.0f));
}

TEST_CASE("summarize gives the median and the outer deciles") {
  const book::Timing timing = book::summarize({11, 1, 10, 2, 9, 3, 8, 4, 7, 5, 6});
  CHECK(timing.median_ms == 6);
  CHECK(timing.low_ms == 2);
  CHECK(timing.high_ms == 10);
  CHECK(book::summarize({4, 1, 2, 3}).median_ms == 2.5);
  CHECK(book::summarize({3}).median_ms == 3);
}

TEST_CASE("race takes turns and drops the warm-up") {
  static double next_time = 0;
  const auto counting_clock = [](const std::function<void()>& work) {
    work();
    return ++next_time;
  };
  std::string order;
  const std::vector<book::Timing> timings = book::race(
      {{.name = "a", .work = [&] { order += 'a'; }, .timer = counting_clock},
       {.name = "b", .work = [&] { order += 'b'; }, .timer = counting_clock}},
      3);
  CHECK(order == "abababab");
  CHECK(timings[0].low_ms == 3);
  CHECK(timings[1].median_ms == 6);
}

TEST_CASE("options reach their variables") {
  std::size_t count = 5;
  bool flag = false;
  std::string file;
  book::Options options("test");
  options.add_number("--count", count, 1, 10, "");
  options.add_flag("--flag", flag, "");
  options.add_file("--file", file, "");
  const std::array arguments{"program", "--file",  "a b.json",
                             "--flag",  "--count", "10"};
  options.parse(arguments.size(), arguments.data());
  CHECK(count == 10);
  CHECK(flag);
  CHECK(file == "a b.json");
}

TEST_CASE("an option may take a fraction") {
  double share = 1;
  book::Options options("test");
  options.add_real("--share", share, 0, 1, "");
  const std::array arguments{"program", "--share", "0.25"};
  options.parse(arguments.size(), arguments.data());
  CHECK(share == 0.25);
}

TEST_CASE("a choice keeps its default until it is given") {
  std::string first = "a";
  std::string second = "a";
  book::Options options("test");
  options.add_choice("--first", first, {"a", "b"}, "");
  options.add_choice("--second", second, {"a", "b"}, "");
  const std::array arguments{"program", "--second", "b"};
  options.parse(arguments.size(), arguments.data());
  CHECK(first + second == "ab");
}

TEST_CASE("a device buffer returns what it was given, until poisoned", "[gpu]") {
  book::skip_without_gpu();
  const std::size_t count = GENERATE(0, 1, 1000);
  const std::vector<float> values = book::random_floats(count, 1);
  book::DeviceBuffer<float> buffer(values);
  CHECK(buffer.bytes() == 4 * count);
  CHECK(buffer.download() == values);
  buffer.poison();
  CHECK(book::still_poisoned(buffer.download()));
}

TEST_CASE("a grid covers its elements, and is never empty") {
  CHECK(book::blocks_for(0, 256) == 1);
  CHECK(book::blocks_for(256, 256) == 1);
  CHECK(book::blocks_for(257, 256) == 2);
  CHECK(book::blocks_for(std::size_t{1} << 40, 1024) == 1u << 30);
}

TEST_CASE("a picture is a header, and then its pixels in reading order") {
  const std::string path = scratch_file("picture.ppm");
  book::save_ppm(path, 2, 1,
                 [](std::size_t i) { return make_uchar3('a' + i, 'g', 'b'); });
  CHECK(take_text(path) == "P6\n2 1\n255\nagbbgb");
}

TEST_CASE("a sweep keeps the points of each line together") {
  const std::string path = scratch_file("sweep.json");
  book::Options options("test");
  book::Benchmark benchmark(options);
  const std::array arguments{"program", "--json", path.c_str()};
  options.parse(arguments.size(), arguments.data());

  book::Sweep sweep("sizes", "size");
  sweep.add("small", 1, {{"", "ours", {}}, {"", "theirs", {}}});
  sweep.add("large", 2, {{"", "ours", {}}, {"", "theirs", {}}});
  sweep.report(benchmark);
  benchmark.save();
  const std::string json = take_text(path);
  CHECK(json.find("large") < json.find("sizes: theirs"));
  CHECK(json.find("sizes: theirs") < json.rfind("large"));
}

TEST_CASE("a race against a device copy counts the bytes read and written", "[gpu]") {
  book::skip_without_gpu();
  const std::vector<float> values = book::random_floats(1000, 1);
  const book::DeviceBuffer<float> source(values);
  const book::DeviceBuffer<float> target(values.size());
  book::Contender copy =
      book::device_copy(target.data(), source.data(), source.bytes());
  copy.timer = [](const auto& work) {
    work();
    return 2.0;
  };
  const book::Result result = book::race_results("case", {copy}, 1).front();
  CHECK(target.download() == values);
  CHECK(result.baseline);
  CHECK(std::abs(result.metrics.at("gb_per_s") - 8000 / 2e-3 / 1e9) < 1e-12);
}
