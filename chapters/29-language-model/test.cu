// Tests of chapter 29's kernels, on made-up models of awkward shapes. Those that
// compare the program with Hugging Face's libraries are in tests/chapters.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../../common/testing.cuh"
#include "checkpoint/tests.cuh"
#include "made_up.cuh"
#include "prefill/tests.cuh"
#include "reference.hpp"
#include "variants.cuh"
#include "writer.cuh"

using namespace llama;

namespace {

/// A small model that needs no padding.
Config tiny() {
  return completed({.layers = 2,
                    .width = 32,
                    .hidden = 32,
                    .heads = 2,
                    .key_heads = 1,
                    .head_width = 32,
                    .vocabulary = 32});
}

/// Continues a prompt, and holds the logits of every step against the host's.
void check_steps(Sequence& sequence, const Step& step, const Tensors& tensors,
                 int prompt_length, int steps) {
  const Config& config = sequence.model.config;
  const std::vector<int> prompt = made_up_prompt(config, prompt_length);
  Reference reference(config, tensors);
  Reference::Vector expected;
  for (const int token : prompt) {
    expected = reference.feed(token);
  }
  sequence.caches.poison();
  sequence.logits.poison();
  int taken = 0;
  write(sequence, step, prompt, steps, 1, [&](int token) {
    const std::vector<float> logits = sequence.logits.download();
    CHECK(relative_error(logits, expected) <= tolerance(config));
    const auto real_end = logits.begin() + config.vocabulary;
    CHECK(token == std::max_element(logits.begin(), real_end) - logits.begin());
    expected = reference.feed(token);
    ++taken;
  });
  CHECK(taken == steps);
}

/// Weights that 4 bits hold exactly: each run of 32 has -8 times its scale in it.
std::vector<std::uint16_t> coarse_tensor(const std::string& name, std::size_t rows,
                                         std::size_t columns) {
  std::vector<std::uint16_t> bits = random_tensor(name, rows, columns);
  for (std::size_t i = 0; rows > 1 && i < bits.size(); ++i) {
    const int drawn = book::random_bits(i, seed_of(name)) % 16;
    const int number = i % 32 == 5 ? -8 : drawn - 8;
    const float scales[] = {0x1p-6f, -0x1p-7f, 0x1p-7f};
    const float scale = scales[i / 32 % 3];
    bits[i] = std::bit_cast<std::uint32_t>(number * scale) >> 16;
  }
  return bits;
}

/// The token that choose() takes at each of `count` positions.
std::vector<int> choices(const std::vector<float>& logits, Sampling sampling,
                         int count) {
  const book::DeviceBuffer<float> device_logits(logits);
  const book::DeviceBuffer<int> position(std::vector{0});
  const book::DeviceBuffer<Choice> text(std::vector<Choice>(count + 1));
  for (int i = 0; i < count; ++i) {
    choose<<<2, warp_size>>>(device_logits.data(), logits.size(), sampling,
                             position.data(), text.data());
    advance<<<1, 1>>>(position.data(), 1);
  }
  std::vector<int> tokens;
  for (const Choice choice : text.download()) {
    tokens.push_back(token_of(choice));
  }
  return {tokens.begin() + 1, tokens.end()};
}

}  // namespace

TEST_CASE("every variant follows the host, at sizes that need padding", "[gpu]") {
  book::skip_without_gpu();
  const Config config = GENERATE(completed({.layers = 2,
                                            .width = 40,
                                            .hidden = 172,
                                            .heads = 6,
                                            .key_heads = 2,
                                            .head_width = 12,
                                            .vocabulary = 101}),
                                 completed({.layers = 1,
                                            .width = 33,
                                            .hidden = 1,
                                            .heads = 1,
                                            .key_heads = 1,
                                            .head_width = 130,
                                            .vocabulary = 33,
                                            .tied = true}));
  const Model model(config, random_tensor);
  for (const Variant& variant : variants) {
    for (const int prompt_length : {1, 18}) {
      CAPTURE(config.width, variant.name, prompt_length);
      Sequence sequence(model, prompt_length + 1);
      check_steps(sequence, variant.step_of(sequence), random_tensor, prompt_length, 2);
    }
  }
}

TEST_CASE("early starts are sound outside a graph too", "[gpu]") {
  book::skip_without_gpu();
  const Model model(tiny(), random_tensor);
  Sequence sequence(model, 3);
  const Step step = [&] { step_fused(sequence, model.network, Start::early); };
  check_steps(sequence, step, random_tensor, 1, 3);
}

TEST_CASE("a row may be longer than one round of loads, in either format", "[gpu]") {
  book::skip_without_gpu();
  Model model(completed({.layers = 1,
                         .width = 64,
                         .hidden = 2208,
                         .heads = 2,
                         .key_heads = 1,
                         .head_width = 32,
                         .vocabulary = 64}),
              coarse_tensor);
  Sequence sequence(model, 2);
  check_steps(sequence, early_step(sequence), coarse_tensor, 1, 2);
  check_steps(sequence, fastest_step(sequence, model.quantised()), coarse_tensor, 1, 2);
}

TEST_CASE("a row may fill the shared memory of a block", "[gpu][large]") {
  book::skip_without_gpu();
  Config config = tiny();
  config.hidden =
      book::device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) / 4 - 64;
  const Model model(config, random_tensor);
  Sequence sequence(model, 3);
  check_steps(sequence, early_step(sequence), random_tensor, 2, 2);
}

TEST_CASE("the keys are split among blocks once there are enough", "[gpu]") {
  book::skip_without_gpu();
  const Model model(completed({.layers = 1,
                               .width = 32,
                               .hidden = 32,
                               .heads = 1,
                               .key_heads = 1,
                               .head_width = 64,
                               .vocabulary = 32}),
                    random_tensor);
  Sequence sequence(model, 600);
  REQUIRE(sequence.splits > 1);
  check_steps(sequence, early_step(sequence), random_tensor, shortest_split - 1, 4);
}

TEST_CASE("a prompt of several chunks, and a layer of full width", "[gpu][large]") {
  book::skip_without_gpu();
  const Model narrow(completed({.layers = 2,
                                .width = 64,
                                .hidden = 64,
                                .heads = 2,
                                .key_heads = 1,
                                .head_width = 32,
                                .vocabulary = 50}),
                     random_tensor);
  Sequence long_text(narrow, 2 * longest_chunk + 4);
  check_steps(long_text, early_step(long_text), random_tensor, 2 * longest_chunk + 2,
              3);

  const Model wide(completed({.layers = 1,
                              .width = 2048,
                              .hidden = 14'336,
                              .heads = 16,
                              .key_heads = 4,
                              .head_width = 128,
                              .vocabulary = 5003}),
                   random_tensor);
  Sequence short_text(wide, 5);
  check_steps(short_text, early_step(short_text), random_tensor, 3, 2);
}

TEST_CASE("a text ends at a stop token, even in the middle of a burst", "[gpu]") {
  book::skip_without_gpu();
  Config config = completed({.layers = 1,
                             .width = 32,
                             .hidden = 32,
                             .heads = 1,
                             .key_heads = 1,
                             .head_width = 32,
                             .vocabulary = 500});
  const auto text = [&](int burst) {
    const Model model(config, random_tensor);
    Sequence sequence(model, 8, {1.0f, 7});
    std::vector<int> tokens;
    write(sequence, early_step(sequence), std::vector{3}, 7, burst,
          [&](int token) { tokens.push_back(token); });
    return tokens;
  };
  std::vector<int> whole = text(1);
  REQUIRE(whole.size() == 7);
  CHECK(text(4) == whole);
  config.stop_tokens = {whole[5]};
  whole.erase(std::ranges::find(whole, whole[5]) + 1, whole.end());
  CHECK(text(4) == whole);
}

TEST_CASE("logits that overflow end the text with an error", "[gpu]") {
  book::skip_without_gpu();
  const auto huge_gains = [](const std::string& name, std::size_t rows,
                             std::size_t columns) {
    return name == "model.norm.weight" ? std::vector<std::uint16_t>(columns, 0x7f7f)
                                       : random_tensor(name, rows, columns);
  };
  const Model model(tiny(), huge_gains);
  Sequence sequence(model, 1);
  CHECK_THROWS_AS(
      write(sequence, early_step(sequence), std::vector{3}, 1, 1, [](int) {}),
      book::InputError);
}

TEST_CASE("a network with sharp attention is more sensitive to rounding") {
  const auto sharp = [](const std::string& name, std::size_t rows,
                        std::size_t columns) {
    std::vector<std::uint16_t> bits = random_tensor(name, rows, columns);
    for (std::uint16_t& weight : bits) {
      weight += name.ends_with("q_proj.weight") ? 0x200 : 0;  // Times 16.
    }
    return bits;
  };
  const std::vector<int> text = made_up_prompt(tiny(), 24);
  const double usual = sensitivity(text, tiny(), random_tensor);
  CHECK((usual > 0 && usual < 2 * tolerance(tiny())));
  CHECK(sensitivity(text, tiny(), sharp) > 2 * usual);
}

TEST_CASE("greedy choice takes the first of the highest logits", "[gpu]") {
  book::skip_without_gpu();
  std::vector<float> logits(333, -5.0f);
  logits[0] = -INFINITY;
  logits[70] = logits[300] = -2.0f;
  CHECK(choices(logits, {}, 2) == std::vector{70, 70});
}

TEST_CASE("sampling follows the softmax at its temperature", "[gpu]") {
  book::skip_without_gpu();
  constexpr int count = 2000;
  const std::vector<float> chances{0.5f, 0.3f, 0.0f, 0.15f, 0.05f};
  std::vector<float> logits;
  for (const float chance : chances) {
    logits.push_back(2 * std::log(chance) + 9);
  }
  const std::vector<int> tokens = choices(logits, {2.0f, 1}, count);
  for (int token = 0; token < 5; ++token) {
    const double expected = count * chances[token];
    CHECK(std::abs(std::ranges::count(tokens, token) - expected) <=
          4 * std::sqrt(expected));
  }
}
