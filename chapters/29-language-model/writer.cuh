/// @file
/// The loop that writes a text: read the prompt, and then take steps.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "decoders/3-graph.cuh"
#include "prefill/prefill.cuh"
#include "sequence.cuh"

namespace llama {

// begin: write
/// Continues `prompt` by up to `count` tokens, and passes each to `take`. The last may
/// be one that stops the text. The sequence needs room for the prompt and `count` - 1
/// more.
/// @param burst How many steps to queue before the host looks at their tokens.
inline void write(Sequence& sequence, const Step& step, std::span<const int> prompt,
                  int count, int burst, const std::function<void(int)>& take) {
  const std::vector<int>& stops = sequence.model.config.stop_tokens;
  sequence.start(prompt);
  // The first step takes the prompt's last token.
  prefill(sequence, prompt.size() - 1);
  for (int done = 0; done < count; done += burst) {
    const int steps = std::min(burst, count - done);
    for (int i = 0; i < steps; ++i) {
      step();
    }
    for (const int token : sequence.tokens(prompt.size() + done, steps)) {
      take(token);
      if (std::ranges::find(stops, token) != stops.end()) {
        return;
      }
    }
  }
}
// end: write

}  // namespace llama
