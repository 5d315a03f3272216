/// @file
/// Tests of what the readers do with a checkpoint that is damaged, or is of another
/// kind. python/compare.py tests what they make of a sound one.
#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <system_error>
#include <vector>

#include "checkpoint.hpp"
#include "tokenizer.hpp"

namespace checkpoint_tests {

using Catch::Matchers::ContainsSubstring;

/// A copy of the shipped model, to be damaged.
class Copy {
 public:
  /// Its folder.
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() /
      ("my modèle " + std::to_string(std::random_device()()));

  Copy() {
    std::filesystem::copy(llama::shipped_model(), folder);
  }

  ~Copy() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  }

  /// The content of one of its files.
  std::string read(const std::string& name) const {
    return book::InputFile((folder / name).string()).first_bytes(SIZE_MAX);
  }

  /// Replaces or adds a file.
  void write(const std::string& name, const std::string& content) const {
    std::ofstream(folder / name, std::ios::binary) << content;
  }

  /// Adds members to the end of a JSON file, where they take the place of any others.
  void set(const std::string& name, const std::string& members) const {
    const std::string text = read(name);
    write(name, text.substr(0, text.rfind('}')) + "," + members + "}");
  }

  /// Changes the header of the weights.
  void edit_header(const std::string& from, const std::string& to) const {
    std::string content = read("model.safetensors");
    content.replace(content.find(from), from.size(), to);
    std::uint64_t length = 0;
    content.copy(reinterpret_cast<char*>(&length), sizeof length);
    length += to.size() - from.size();
    content.replace(0, sizeof length, reinterpret_cast<char*>(&length), sizeof length);
    write("model.safetensors", content);
  }

  /// Opens it.
  llama::Checkpoint open() const {
    return llama::Checkpoint(folder.string());
  }
};

/// Some members for a JSON file, and a part of the message that refuses them.
struct Refusal {
  const char* members;  ///< As in the file.
  const char* message;  ///< As it is printed.
};

TEST_CASE("A configuration that the kernels cannot follow is refused by name") {
  const Refusal refusals[] = {
      {R"("model_type": "qwen2")", "config.json: model_type is 'qwen2', but only"},
      {R"("attention_bias": true)", "attention_bias is true"},
      {R"("mlp_bias": true)", "mlp_bias is true"},
      {R"("is_causal": false)", "is_causal is false"},
      {R"("hidden_act": "gelu")", "hidden_act is 'gelu'"},
      {R"("quantization_config": {"bits": 4})", "quantised checkpoints"},
      {R"("rope_scaling": {"type": "yarn"})", "rope_scaling.type is 'yarn'"},
      {R"("rope_parameters": {"rope_type": "linear"})", "factor is missing"},
      {R"("rope_parameters": {"rope_theta": 0})", "rope_theta must be from"},
      {R"("partial_rotary_factor": 0.5)", "partial_rotary_factor is not 1"},
      {R"("head_dim": 33)", "head_dim comes to 33"},
      {R"("head_dim": 258)", "head_dim comes to 258"},
      {R"("head_dim": null, "num_attention_heads": 256)", "head_dim comes to 0"},
      {R"("num_key_value_heads": 3)", "does not divide"},
      {R"("num_attention_heads": 2048)", "times head_dim must be at most 57000"},
      {R"("hidden_size": 57001)", "hidden_size must be a whole number from 1 to 57000"},
      {R"("vocab_size": 1e9)", "vocab_size must be a whole number"},
      {R"("num_hidden_layers": 0)", "num_hidden_layers must be"},
      {R"("eos_token_id": [1, "2"])", "eos_token_id[1] must be"},
      {R"("num_hidden_layers": 1000000)", "calls for model.layers."},
      {R"("num_hidden_layers": 1)", "the weights include model.layers.1."},
      {R"("tie_word_embeddings": false)", "calls for lm_head.weight"},
      {R"("vocab_size": 7)", "but config.json makes it [7, "},
  };
  const Copy copy;
  const std::string sound = copy.read("config.json");
  for (const auto& [members, message] : refusals) {
    copy.write("config.json", sound);
    copy.set("config.json", members);
    CHECK_THROWS_WITH(copy.open(), ContainsSubstring(message));
  }
}

TEST_CASE("A checkpoint's variations are understood") {
  const Copy copy;
  copy.write("generation_config.json", R"({"eos_token_id": [7, 1]})");
  CHECK(copy.open().config().stop_tokens == std::vector{7, 1});
  copy.write("generation_config.json", R"({"eos_token_id": 7})");
  CHECK(copy.open().config().stop_tokens == std::vector{7});
  copy.write("generation_config.json", R"({"eos_token_id": -1})");
  CHECK(copy.open().config().stop_tokens.empty());
  copy.write("generation_config.json", "{}");
  CHECK(copy.open().config().stop_tokens == std::vector{1});
  copy.set("config.json", R"("max_position_embeddings": 4194304)");
  CHECK(copy.open().config().context == 4'194'304);
  copy.set("config.json", R"("sliding_window": 50)");
  CHECK(copy.open().config().context == 50);
  CHECK(copy.open().config().context_key == std::string("sliding_window"));
  copy.set("config.json", R"("model_type": "mistral", "sliding_window": 40)");
  CHECK(copy.open().config().context == 40);

  const auto embeddings = [&] {
    const llama::Config config = copy.open().config();
    REQUIRE(config.tied);
    const llama::Tensors tensors = copy.open().tensors();
    return tensors("model.embed_tokens.weight", config.vocabulary, config.width);
  };
  const std::vector<std::uint16_t> usual = embeddings();
  copy.edit_header("model.embed_tokens.weight", "embed_tokens.weight");
  CHECK((embeddings() == usual));
  copy.edit_header("embed_tokens.weight", "lm_head.weight");
  copy.edit_header("{", R"({"model.rotary_emb.inv_freq":)"
                        R"({"dtype":"F32","shape":[0],"data_offsets":[0,0]},)");
  CHECK((embeddings() == usual));
}

TEST_CASE("Weights that are damaged, or in another form, are refused") {
  const Copy copy;
  const std::string weights = copy.read("model.safetensors");
  copy.write("model.safetensors", weights.substr(0, weights.size() - 2) + "\xc0\x7f");
  const int width = copy.open().config().width;
  CHECK_THROWS_WITH(copy.open().tensors()("model.norm.weight", 1, width),
                    ContainsSubstring("model.norm.weight holds an infinity or a NaN"));
  copy.write("model.safetensors",
             weights.substr(0, weights.size() - 999) + std::string(999, 0));
  CHECK_THROWS_WITH(copy.open().tensors()("model.norm.weight", 1, width),
                    ContainsSubstring("model.norm.weight is all zeros"));
  copy.edit_header("BF16", "I16");
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("has the type 'I16'"));
  copy.write("model.safetensors", weights.substr(0, weights.size() / 2));
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("cut short"));

  std::filesystem::remove(copy.folder / "model.safetensors");
  copy.write("model-00001-of-00001.safetensors", weights);
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("no model.safetensors.index.json"));
  std::filesystem::remove(copy.folder / "model-00001-of-00001.safetensors");
  copy.write("small.gguf", "GGUF");
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("GGUF is not supported"));
  copy.write("pytorch_model.bin", "PK");
  CHECK_THROWS_WITH(copy.open(),
                    ContainsSubstring("pytorch_model.bin is not supported"));
  const auto open_shard = [&](const std::string& name) {
    copy.write("model.safetensors.index.json",
               R"({"weight_map":{"w":")" + name + "\"}}");
    copy.open();
  };
  CHECK_THROWS_WITH(open_shard("second"), ContainsSubstring("it has no second"));
  for (const char* name : {"../second", "/second", "..", R"(..\\second)", ""}) {
    CHECK_THROWS_WITH(open_shard(name), ContainsSubstring("a file in the same folder"));
  }
  CHECK_THROWS_WITH(llama::Checkpoint((copy.folder / "small.gguf").string()),
                    ContainsSubstring("GGUF is not supported"));
  CHECK_THROWS_WITH(llama::Checkpoint((copy.folder / "other").string()),
                    ContainsSubstring("no such folder"));
}

TEST_CASE("A tensor in a shard counts, even if the index does not list it") {
  const Copy copy;
  copy.edit_header("{", R"({"bias":{"dtype":"F32","shape":[0],"data_offsets":[0,0]},)");
  std::filesystem::rename(copy.folder / "model.safetensors", copy.folder / "shard");
  copy.write("model.safetensors.index.json",
             R"({"weight_map":{"model.norm.weight":"shard"}})");
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("the weights include bias"));
}

TEST_CASE("A folder of another kind is named") {
  const Copy copy;
  std::filesystem::remove(copy.folder / "config.json");
  copy.write("params.json", "{}");
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("its maker's own format"));
  copy.write("adapter_config.json", "{}");
  CHECK_THROWS_WITH(copy.open(), ContainsSubstring("This is an adapter"));
}

TEST_CASE("tokenizer_config.json can add tokens") {
  const Copy copy;
  const auto tokens_with = [&](const std::string& key) {
    copy.write("tokenizer_config.json",
               R"({"added_tokens_decoder": {"1": {"content": "<|end_of_text|>"}, ")" +
                   key + R"(": {"content": "<|turn|>", "special": true}}})");
    return llama::Tokenizer(copy.folder.string()).encode("<|turn|><|end_of_text|>");
  };
  CHECK(tokens_with("1024") == std::vector{0, 1024, 1});
  for (const char* key : {"", "7a", "-1", "99999999999"}) {
    CHECK_THROWS_WITH(tokens_with(key), ContainsSubstring("the number of a token"));
  }
}

TEST_CASE("A tokenizer of another kind is refused by name") {
  const Refusal refusals[] = {
      {R"("model": {"type": "Unigram"})", "tokenizer.json: model.type is 'Unigram'"},
      {R"("model": {"end_of_word_suffix": "</w>"})", "end_of_word_suffix is '</w>'"},
      {R"("model": {"dropout": 0.1})", "dropout must be null or 0"},
      {R"("model": {"vocab": {"a": 4000000000}})", "model.vocab.a must be"},
      {R"("model": {"vocab": {"a": 0}, "merges": ["a a"]})", "merges[0] needs 'aa'"},
      {R"("model": {"vocab": {}, "merges": [["a"]]})", "must be two tokens"},
      {R"("normalizer": {"type": "NFC"})", "normalizer.type is 'NFC'"},
      {R"("normalizer": {"type": "Replace", "pattern": {"Regex": " +"}})", "is ' +'"},
      {R"("pre_tokenizer": {"type": "Whitespace"})", "is 'Whitespace'"},
      {R"("pre_tokenizer": {"type": "Split", "pattern": {"Regex": "a"}})", "neither"},
      {R"("pre_tokenizer": {"type": "Split", "pattern": {"String": " "}})", "neither"},
      {R"("post_processor": {"type": "BertProcessing"})", "is 'BertProcessing'"},
      {R"("decoder": {"type": "WordPiece"})", "decoder.type is 'WordPiece'"},
      {R"("added_tokens": [{"id": 0, "content": ""}])", "one or more characters"},
      {R"("added_tokens": [{"id": 0, "content": "a", "single_word": true}])",
       "single_"},
  };
  const Copy copy;
  const std::string sound = copy.read("tokenizer.json");
  for (const auto& [members, message] : refusals) {
    copy.write("tokenizer.json", sound);
    copy.set("tokenizer.json", members);
    CHECK_THROWS_WITH(llama::Tokenizer(copy.folder.string()),
                      ContainsSubstring(message));
  }
  std::filesystem::rename(copy.folder / "tokenizer.json",
                          copy.folder / "tokenizer.model");
  CHECK_THROWS_WITH(llama::Tokenizer(copy.folder.string()),
                    ContainsSubstring("tokenizer.model is not supported"));
}

TEST_CASE("Any text comes back from its tokens, and broken UTF-8 is refused") {
  const llama::Tokenizer tokenizer(llama::shipped_model());
  const std::string text = "  It's 32 cafés,\r\n線程 😀 ";
  std::vector<int> tokens = tokenizer.encode(text + "<|end_of_text|>");
  CHECK((tokens.front() == 0 && tokens.back() == 1));
  tokens.insert(tokens.end(), {-1, tokenizer.size()});
  CHECK(tokenizer.decode(tokens) == text);
  CHECK_THROWS_WITH(tokenizer.encode("caf\xe9"),
                    ContainsSubstring("not UTF-8: byte 4"));
}

TEST_CASE("A damaged configuration or tokenizer is usable, or gets one clear line") {
  const std::string config = Copy().read("config.json");
  const std::string tokenizer = R"({
    "added_tokens": [{"id": 5, "content": "<s>", "lstrip": true, "rstrip": true}],
    "normalizer": {"type": "Prepend", "prepend": "_"},
    "pre_tokenizer": {"type": "Sequence", "pretokenizers": [{"type": "Digits"},
      {"type": "Metaspace", "replacement": "_"}, {"type": "ByteLevel"}]},
    "post_processor": {"type": "TemplateProcessing", "special_tokens": {"s": {"ids": [5]}},
      "single": [{"SpecialToken": {"id": "s"}}, {"Sequence": {}}]},
    "decoder": {"type": "Sequence", "decoders": [{"type": "ByteFallback"},
      {"type": "Fuse"}, {"type": "Strip", "content": "_", "start": 1, "stop": 0}]},
    "model": {"unk_token": "<0x31>", "byte_fallback": true, "merges": ["_ a", ["a", "a"]],
      "vocab": {"_": 0, "a": 1, "_a": 2, "aa": 3, "<0x31>": 4}}})";
  const std::string characters = "0123459a_-\" ,[]{}\xc3";
  std::mt19937 random(29);
  int usable[2] = {};
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = trial % 2 == 0 ? config : tokenizer;
    const std::size_t place = random() % text.size();
    const std::size_t removed = random() % 2;
    text.replace(place, removed, random() % 2,
                 characters[random() % characters.size()]);
    try {
      const book::Json file(text, "a.json");
      if (trial % 2 == 0) {
        const llama::Config read = llama::read_config(file);
        REQUIRE(read.heads % read.key_heads == 0);
        REQUIRE(read.head_width == 2 * static_cast<int>(read.frequencies.size()));
      } else {
        const llama::Tokenizer read(file);
        const std::vector<int> tokens = read.encode("<s> aaaa 12 <s>é a");
        REQUIRE(std::ranges::max(tokens) < read.size());
        REQUIRE(read.decode(tokens).size() < 200);
      }
      ++usable[trial % 2];
    } catch (const book::InputError& error) {
      REQUIRE_THAT(error.what(),
                   ContainsSubstring("a.json") && !ContainsSubstring("\n"));
    }
  }
  CHECK((usable[0] > 100 && usable[1] > 100 && usable[0] + usable[1] < 1800));
}

}  // namespace checkpoint_tests
