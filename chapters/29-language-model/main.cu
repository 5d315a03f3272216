// Chapter 29: a Llama-style language model. It checks four ways of taking a step
// against the host, and then continues a prompt with the fastest.
//
//   nvcc -std=c++20 -O3 -arch=native main.cu -o language-model && ./language-model
//   ./language-model --model Llama-3.2-1B --prompt "Once upon a time" --tokens 200
//
// On an H100, -gencode=arch=compute_90a,code=sm_90a lets the kernels start early.
//
// Read reference.hpp first, which is the whole model in plain C++. Then read decoders/,
// and each of kernels/ as you meet it there. checkpoint/ reads the files, and
// prefill/ the prompt.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <string>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/options.cuh"
#include "../../common/text_input.hpp"
#include "checkpoint/checkpoint.hpp"
#include "checkpoint/tokenizer.hpp"
#include "reference.hpp"
#include "variants.cuh"
#include "writer.cuh"

namespace llama {

/// Stands for the book's own model, until --model names a folder.
constexpr const char* own_model = "(the book's)";

/// What the command line asks for.
struct Request {
  std::string model = own_model;                 ///< A folder.
  std::string prompt = "The threads of a warp";  ///< The text to continue.
  std::size_t tokens = 32;                       ///< How many to add, at most.
  double temperature = 0.7;                      ///< Of the sampling.
  std::size_t seed = 1;                          ///< Of the sampling.
  bool greedy = false;     ///< Whether to take a temperature of 0.
  bool four_bits = false;  ///< Whether to quantise the matrices.
  std::string logits;      ///< Where to write them, if anywhere.
};

/// Takes the prompt through every variant. Returns true if all agree with the host.
bool check_variants(Sequence& sequence, const Tensors& tensors,
                    const std::vector<int>& prompt) {
  const Config& config = sequence.model.config;
  const Reference::Vector expected = logits_after(prompt, config, tensors);
  sequence.start(prompt);
  prefill(sequence, prompt.size() - 1);
  double allowed = tolerance(config);
  bool all_correct = true;
  for (const Variant& variant : variants) {
    sequence.logits.poison();
    const Step step = variant.step_of(sequence);
    step();
    advance<<<1, 1>>>(sequence.position.data(), -1);  // The next takes the same step.
    const double error = relative_error(sequence.logits.download(), expected);
    if (error > allowed && std::isfinite(error)) {
      allowed = std::max(allowed, sensitivity(prompt, config, tensors));
    }
    const bool correct = error <= allowed;
    std::printf("  %-12s %-8s error %.1e\n", variant.name,
                correct ? "correct" : "wrong", error);
    all_correct = all_correct && correct;
  }
  return all_correct;
}

/// Ends the program if anything has gone wrong with the file of logits.
void require_written(const std::ostream& file, const std::string& path) {
  if (!file) {
    book::fail("Cannot write the logits to '" + path + "'.");
  }
}

/// Prints the prompt, and its continuation as it comes.
void continue_prompt(Model& model, Sequence& sequence, const Tokenizer& tokenizer,
                     const std::vector<int>& prompt, const Request& request) {
  const Step step = request.four_bits ? fastest_step(sequence, model.quantised())
                                      : fastest_step(sequence, model.network);
  std::ofstream logits;
  if (!request.logits.empty()) {
    logits.open(request.logits);
    require_written(logits, request.logits);
    for (const int token : prompt) {
      logits << token << ' ';
    }
  }
  std::vector<int> text = prompt;
  std::size_t printed = 0;
  const int burst = logits.is_open() ? 1 : 4;
  write(sequence, step, prompt, request.tokens, burst, [&](int token) {
    // How a token is spelt may depend on those before it, so decode them all.
    text.push_back(token);
    const std::string spelt = tokenizer.decode(text);
    if (spelt.size() > printed) {
      printed += std::fwrite(&spelt[printed], 1, spelt.size() - printed, stdout);
      std::fflush(stdout);
    }
    if (logits.is_open()) {
      const std::vector<float> all = sequence.logits.download();
      logits << '\n' << token << std::setprecision(9);
      for (int i = 0; i < model.config.vocabulary; ++i) {
        logits << ' ' << all[i];
      }
    }
  });
  std::puts("");
  if (logits.is_open()) {
    require_written(logits << '\n' << std::flush, request.logits);
  }
}

/// Does all that is asked. Returns false if a variant is wrong.
bool run(const Request& request) {
  const std::string folder =
      request.model == own_model ? shipped_model() : request.model;
  const Checkpoint checkpoint(folder);
  const Config& config = checkpoint.config();
  const Tokenizer tokenizer(folder);
  const std::vector<int> prompt = tokenizer.encode(request.prompt);
  if (prompt.empty()) {
    book::fail("The prompt has no tokens, and this model needs one to start from.", 2);
  }
  if (std::ranges::max(prompt) >= config.vocabulary) {
    book::fail(folder + ": the tokenizer has tokens that the model lacks.");
  }
  const std::size_t length = prompt.size() + request.tokens;
  if (length > static_cast<std::size_t>(config.context)) {
    book::fail("The prompt's " + std::to_string(prompt.size()) + " tokens and " +
                   std::to_string(request.tokens) + " more are beyond the " +
                   std::to_string(config.context) + " that the model's " +
                   config.context_key + " allows. Shorten it, or lower --tokens.",
               2);
  }

  Model model(config, checkpoint.tensors());
  const float temperature = request.greedy ? 0.0f : request.temperature;
  Sequence sequence(model, length, {temperature, static_cast<unsigned>(request.seed)});
  const double weights = model.sizes.weights(config.layers);
  std::printf("%d layers, %.1f million weights, and %zu tokens in the prompt\n",
              config.layers, weights / 1e6, prompt.size());
  bool correct = true;
  if (weights * prompt.size() < 1e8) {
    correct = check_variants(sequence, checkpoint.tensors(), prompt);
  } else {
    std::puts("  That is too much for the host to check.");
  }
  std::puts("");
  continue_prompt(model, sequence, tokenizer, prompt, request);
  return correct;
}

}  // namespace llama

int main(int argc, char** argv) {
  llama::Request request;
  book::Options options("Continues a text with a Llama-style language model.");
  options.add_text("--model", "FOLDER", request.model,
                   "a checkpoint, in place of the book's small one");
  options.add_text("--prompt", "TEXT", request.prompt, "the text to continue");
  options.add_number("--tokens", request.tokens, 1, 1 << 20, "the most to add");
  options.add_real("--temperature", request.temperature, 0, 10,
                   "the higher, the bolder");
  options.add_number("--seed", request.seed, 0, 1 << 30, "chooses another text");
  options.add_flag("--greedy", request.greedy, "always take the likeliest token");
  options.add_flag("--four-bits", request.four_bits, "decode with 4-bit weights");
  options.add_file("--logits", request.logits,
                   "write each token and its logits to FILE");
  options.parse(argc, argv);
  book::require_gpu();
  try {
    return llama::run(request) ? 0 : 1;
  } catch (const book::InputError& error) {
    book::fail(error.what());
  }
}
