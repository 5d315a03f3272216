"""Compares the chapter's program with Hugging Face's transformers, on one checkpoint.

nvcc -std=c++20 -arch=native main.cu -o language-model
python3 python/compare.py --model DIR -- ./language-model

transformers runs on the CPU in float32, so it needs four bytes for each weight.
"""

import argparse
import json
import math
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import tokenizers
import torch
import transformers

SHIPPED = Path(__file__).resolve().parents[1] / "model"


@dataclass(frozen=True)
class Written:
    """What the program's --logits file holds."""

    prompt: list[int]
    chosen: list[int]
    logits: torch.Tensor  # A row for each chosen token.


@dataclass(frozen=True)
class Comparison:
    same_prompt: bool
    steps: int
    error: float  # The worst step's root mean square, over that of the logits.
    tolerance: float
    sensitive: bool  # The error is beyond the usual, so the tolerance was measured.
    same_choices: int
    near_ties: int  # Other choices, where transformers scores the two almost alike.

    @property
    def agrees(self) -> bool:
        explained = self.same_choices + self.near_ties == self.steps
        return self.same_prompt and self.error <= self.tolerance and explained

    def __str__(self) -> str:
        return (
            f"The prompt's tokens: {'the same' if self.same_prompt else 'different'}\n"
            f"Greedy choices: {self.same_choices} of {self.steps} the same, "
            f"and {self.near_ties} near ties\n"
            f"Error of the logits: {self.error:.2%}, of {self.tolerance:.2%} allowed"
            f"{' by the sensitivity of this network' if self.sensitive else ''}\n"
            f"They {'agree' if self.agrees else 'DISAGREE'}."
        )


def run_ours(command: list[str], folder: Path, prompt: str, tokens: int) -> Written:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "logits.txt")
        options = ["--model", str(folder), "--prompt", prompt, "--tokens", str(tokens)]
        options += ["--greedy", "--logits", str(file)]
        subprocess.run([*command, *options], check=True)
        first, *steps = (line.split() for line in file.read_text().splitlines())
    return Written(
        prompt=[int(token) for token in first],
        chosen=[int(step[0]) for step in steps],
        logits=torch.tensor([[float(logit) for logit in step[1:]] for step in steps]),
    )


def their_tokens(folder: Path, prompt: str) -> list[int]:
    """The prompt's tokens by tokenizer.json, and what tokenizer_config.json adds."""
    tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    if (file := folder / "tokenizer_config.json").exists():
        added = json.loads(file.read_bytes()).get("added_tokens_decoder") or {}
        for number in sorted(added, key=int):
            if int(number) not in tokenizer.get_added_tokens_decoder():
                tokenizer.add_tokens([tokenizers.AddedToken(**added[number])])
    return list(tokenizer.encode(prompt).ids)


def errors_of(logits: torch.Tensor, expected: torch.Tensor) -> torch.Tensor:
    """Each step's root mean square error, over that of its logits."""
    return (logits - expected).square().sum(1).div(expected.square().sum(1)).sqrt()


def compare(command: list[str], folder: Path, prompt: str, tokens: int) -> Comparison:
    ours = run_ours(command, folder, prompt, tokens)
    model = transformers.AutoModelForCausalLM.from_pretrained(
        folder, dtype=torch.float32, local_files_only=True, use_safetensors=True
    )
    model.requires_grad_(False)
    for weights in model.parameters():  # As our reader rounds F16 and F32.
        weights.copy_(weights.bfloat16())
    text = torch.tensor([ours.prompt + ours.chosen[:-1]])
    theirs = model(text).logits[0, len(ours.prompt) - 1 :]
    error = float(errors_of(ours.logits, theirs).max())

    # These two are tolerance() and sensitivity(), of reference.hpp.
    tolerance = math.sqrt(6 * model.config.num_hidden_layers) / 256
    sensitive = error > tolerance
    if sensitive:
        torch.manual_seed(29)
        for weights in model.parameters():
            rounded = weights.bfloat16()
            towards = torch.where(torch.rand_like(weights) < 0.5, -math.inf, math.inf)
            weights.copy_(rounded.nextafter(towards.bfloat16()))
        moved = model(text).logits[0, len(ours.prompt) - 1 :]
        tolerance = max(tolerance, float(errors_of(moved, theirs).max()) / 2)

    our_choices = theirs[range(len(theirs)), ours.chosen]
    shortfalls = (theirs.amax(1) - our_choices) / theirs.square().mean(1).sqrt()
    return Comparison(
        same_prompt=ours.prompt == their_tokens(folder, prompt),
        steps=len(ours.chosen),
        error=error,
        tolerance=tolerance,
        sensitive=sensitive,
        same_choices=int((shortfalls == 0).sum()),
        near_ties=int(((shortfalls > 0) & (shortfalls < 2 * tolerance)).sum()),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--model", type=Path, default=SHIPPED, help="its folder")
    parser.add_argument("--prompt", default="The threads of a warp")
    parser.add_argument("--tokens", type=int, default=32, help="how many to write")
    parser.add_argument("command", nargs="+", help="the program, after --")
    options = parser.parse_args()
    if options.tokens < 1:
        parser.error("--tokens must be at least 1.")
    transformers.logging.disable_progress_bar()
    try:
        result = compare(options.command, options.model, options.prompt, options.tokens)
    except subprocess.CalledProcessError as error:
        sys.exit(f"The program ended with status {error.returncode}.")
    except OSError as error:
        sys.exit(str(error))
    print(result)
    return 0 if result.agrees else 1


if __name__ == "__main__":
    sys.exit(main())
