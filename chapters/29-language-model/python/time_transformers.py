"""Times Hugging Face's transformers as it comes, on the benchmark's 1B model."""

import argparse
import statistics
import time
from collections.abc import Callable

import torch
import transformers

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--prefill", action="store_true", help="time prompts, not decoding")
arguments = parser.parse_args()

config = transformers.LlamaConfig(
    vocab_size=128_256,
    hidden_size=2048,
    intermediate_size=8192,
    num_hidden_layers=16,
    num_attention_heads=32,
    num_key_value_heads=8,
    tie_word_embeddings=True,
)
with torch.device("cuda"):
    model = transformers.LlamaForCausalLM(config).to(torch.bfloat16).eval()
    prompt = torch.randint(config.vocab_size, (1, 128))


def seconds_of(work: Callable[[], object]) -> float:
    torch.cuda.synchronize()
    start = time.perf_counter()
    work()
    torch.cuda.synchronize()
    return time.perf_counter() - start


def seconds_for(tokens: int) -> float:
    return seconds_of(
        lambda: model.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            min_new_tokens=tokens,
            max_new_tokens=tokens,
            do_sample=False,
            pad_token_id=0,
        )
    )


def seconds_to_read(tokens: torch.Tensor) -> float:
    with torch.inference_mode():  # The layers, without the output head.
        return seconds_of(lambda: model.model(tokens, use_cache=True))


name = f"transformers {transformers.__version__}"
if arguments.prefill:
    for length in (16, 128, 1024, 4096):
        tokens = torch.randint(config.vocab_size, (1, length), device="cuda")
        _, *times = [seconds_to_read(tokens) for _ in range(10)]  # The first warms up.
        print(f"{name}: {length:4} tokens in {1e3 * statistics.median(times):4.1f} ms")
else:
    seconds_for(65)  # To warm up, at every length that is timed.
    rate = 64 / (seconds_for(65) - seconds_for(1))  # Both include the prompt.
    print(f"{name}: {rate:.0f} tokens a second")
