"""Our program gives transformers' logits and greedy tokens, from the same files."""

import json
import os
import subprocess

import pytest
import torch
import transformers
from compare import SHIPPED, compare
from families import llama2, llama3, mistral, smollm
from transformers.models.llama.modeling_llama import LlamaRotaryEmbedding

PROMPT = "The threads of a warp aren't 32 cafés:\r\n線程 😀"
LLAMA3 = {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
each_program = pytest.mark.parametrize(
    "program", os.environ["PROGRAMS"].split(os.pathsep)
)

# The configuration, the tokenizer, the type of the weights, and the largest shard.
CHECKPOINTS = {
    "tied, llama3": (
        {
            "tie_word_embeddings": True,
            "rope_parameters": LLAMA3
            | {
                "rope_theta": 500.0,
                "factor": 8.0,
                "original_max_position_embeddings": 48,
            },
        },
        lambda: llama3(size=400),
        torch.bfloat16,
        "1GB",
    ),
    "untied, sharded, F16, linear": (
        {"rope_parameters": {"rope_type": "linear", "rope_theta": 1e3, "factor": 4.0}},
        lambda: llama2(size=450),
        torch.float16,
        "60KB",
    ),
    "odd sizes, F32": (
        {"hidden_size": 51, "intermediate_size": 77, "head_dim": 22}
        | {"num_attention_heads": 3, "num_key_value_heads": 1, "rms_norm_eps": 0.01},
        smollm,
        torch.float32,
        "1GB",
    ),
    "Mistral, wide heads": (
        {"model_type": "mistral", "head_dim": 80, "num_attention_heads": 2},
        lambda: mistral(size=450),
        torch.bfloat16,
        "1GB",
    ),
}


def save_checkpoint(folder, settings, make_tokenizer, dtype, shard):
    torch.manual_seed(29)
    tokenizer = make_tokenizer()
    usual = {"model_type": "llama", "num_hidden_layers": 2, "eos_token_id": None}
    usual |= {"hidden_size": 64, "intermediate_size": 96, "initializer_range": 0.15}
    usual |= {"num_attention_heads": 4, "num_key_value_heads": 2}
    usual |= {
        "vocab_size": tokenizer.get_vocab_size() + 3,
        "max_position_embeddings": 128,
    }
    config = transformers.AutoConfig.for_model(**usual | settings)
    model = transformers.AutoModelForCausalLM.from_config(config)
    for name, weights in model.named_parameters():
        if "norm" in name:  # They start as ones, which would hide a mix-up.
            weights.data.uniform_(0.5, 1.5)
    model.to(dtype).save_pretrained(folder, max_shard_size=shard)
    tokenizer.save(str(folder / "tokenizer.json"))


def as_links(folder):
    """Hugging Face's cache keeps the files in blobs/, under other names."""
    snapshot = folder / "snapshots/main"
    files = sorted(folder.iterdir())
    snapshot.mkdir(parents=True)
    (folder / "blobs").mkdir()
    for number, file in enumerate(files):
        file.rename(folder / f"blobs/{number}")
        (snapshot / file.name).symlink_to(f"../../blobs/{number}")
    return snapshot


@each_program
def test_the_shipped_model(program):
    result = compare([program], SHIPPED, "The threads of a warp", 12)
    print(result)
    assert result.agrees and result.steps > 3 and result.near_ties <= 1, result
    assert not result.sensitive, result


@each_program
@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_random_checkpoint(program, name, tmp_path):
    folder = tmp_path / "my modèle"
    save_checkpoint(folder, *CHECKPOINTS[name])
    assert ("sharded" in name) == (folder / "model.safetensors.index.json").exists()
    result = compare([program], as_links(folder), PROMPT, 6)
    print(result)
    assert result.agrees and result.steps == 6 and result.near_ties <= 1, result
    assert not result.sensitive, result


@each_program
def test_a_network_that_magnifies_rounding_is_not_called_wrong(program, tmp_path):
    _, *rest = CHECKPOINTS["tied, llama3"]
    save_checkpoint(tmp_path, {"initializer_range": 0.3}, *rest)
    result = compare([program], tmp_path, PROMPT, 6)
    assert result.agrees and result.sensitive, result


@each_program
def test_the_comparison_notices_positions_that_are_not_scaled(program, tmp_path):
    for folder in (tmp_path / "right", tmp_path / "wrong"):
        save_checkpoint(folder, *CHECKPOINTS["tied, llama3"])
    config = json.loads((folder / "config.json").read_text())
    config["rope_parameters"]["rope_type"] = "default"
    (folder / "config.json").write_text(json.dumps(config))
    misled = ["bash", "-c", '"$0" "${@:2}" --model "$1"', program, str(folder)]
    result = compare(misled, tmp_path / "right", PROMPT, 2)
    assert result.same_prompt and not result.agrees, result


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"model_type": "mistral", "sliding_window": None},
        {"num_attention_heads": 16, "num_key_value_heads": None, "rope_scaling": None},
        {"rope_theta": 1e6, "rope_scaling": {"type": "linear", "factor": 4.0}},
        {"rope_theta": 5e5, "head_dim": 64, "max_position_embeddings": 131072}
        | {
            "rope_scaling": LLAMA3
            | {"factor": 32.0, "original_max_position_embeddings": 8192}
        },
        {"rope_parameters": LLAMA3 | {"factor": 8, "rope_theta": 500000}},
        {"original_max_position_embeddings": 64}
        | {
            "rope_parameters": LLAMA3
            | {"factor": 8, "original_max_position_embeddings": 512}
        },
    ],
)
def test_a_configuration_means_the_same_to_both(settings, tmp_path):
    file = tmp_path / "config.json"
    file.write_text(json.dumps({"model_type": "llama"} | settings))
    output = subprocess.check_output([os.environ["READERS"], "config", file], text=True)
    sizes, frequencies = ([*map(float, line.split())] for line in output.splitlines())
    config = transformers.AutoConfig.from_pretrained(tmp_path)
    names = ["num_hidden_layers", "hidden_size", "intermediate_size"]
    names += ["num_attention_heads", "num_key_value_heads", "head_dim", "vocab_size"]
    names += ["max_position_embeddings", "tie_word_embeddings", "rms_norm_eps"]
    assert sizes == pytest.approx([float(getattr(config, name)) for name in names])
    theirs = LlamaRotaryEmbedding(config).inv_freq.tolist()
    assert frequencies == pytest.approx(theirs, rel=1e-5, abs=0)
