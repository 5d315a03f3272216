/// @file
/// A model as transformers saves it: config.json, and weights in one safetensors file
/// or in several shards.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../../common/json.hpp"
#include "../../../common/safetensors.hpp"
#include "../config.hpp"
#include "config_file.hpp"
#include "folder.hpp"

namespace llama {

/// A checkpoint on disk. Every member throws book::InputError if a file is damaged, or
/// holds a network that is not ours.
class Checkpoint {
 public:
  /// Reads the configuration and the headers, and checks that they agree. No weight is
  /// read until it is asked for.
  explicit Checkpoint(const std::string& path) {
    const Folder folder(path);
    config_ = read_config(book::Json::read(folder.file("config.json")));
    if (folder.has("generation_config.json")) {
      const book::Json file = book::Json::read(folder.file("generation_config.json"));
      if (file["eos_token_id"].given()) {
        config_.stop_tokens = read_stop_tokens(file["eos_token_id"]);
      }
    }
    if (folder.has(index_name) && !folder.has("model.safetensors")) {
      open_shards(folder);
    } else {
      open(folder.file("model.safetensors"));
    }
    // Tied matrices are usually saved once, under either name. If both are there, we
    // use both.
    if (config_.tied && places_.contains(head) && !places_.contains(embeddings)) {
      places_[embeddings] = places_.extract(head).mapped();
    }
    config_.tied = config_.tied && !places_.contains(head);
    check_tensors(folder);
  }

  /// The model's sizes.
  const Config& config() const {
    return config_;
  }

  /// A function that reads a tensor. It may outlive this object.
  Tensors tensors() const {
    return [places = places_](const std::string& name, std::size_t rows,
                              std::size_t columns) {
      const auto found = places.find(name);
      if (found == places.end()) {
        throw book::InputError("The checkpoint has no tensor named " + name + ".");
      }
      const Place& place = found->second;
      place.check_shape(rows, columns);
      std::vector<std::uint16_t> numbers = place.file->tensors.bf16(place.name);
      if (!all_finite(numbers)) {
        place.refuse("holds an infinity or a NaN");
      }
      // A matrix may be zero by design, in a layer that was added after training.
      if (name.ends_with("norm.weight") && std::ranges::max(numbers) == 0) {
        place.refuse("is all zeros, as in a download that did not finish");
      }
      return numbers;
    };
  }

 private:
  static constexpr const char* index_name = "model.safetensors.index.json";
  static constexpr const char* embeddings = "model.embed_tokens.weight";
  static constexpr const char* head = "lm_head.weight";

  struct File {
    std::string path;
    book::Safetensors tensors;

    explicit File(const std::string& path) : path(path), tensors(path) {}
  };

  /// Where a tensor is.
  struct Place {
    std::shared_ptr<const File> file;
    std::string name;

    [[noreturn]] void refuse(const std::string& reason) const {
      throw book::InputError(file->path + ": " + name + " " + reason + ".");
    }

    void check_shape(std::size_t rows, std::size_t columns) const {
      file->tensors.require_floats(name);
      const std::vector<std::size_t>& shape = file->tensors.shape(name);
      const bool vector = rows == 1 && shape.size() != 2;
      const auto wanted = vector ? std::vector{columns} : std::vector{rows, columns};
      if (shape != wanted) {
        refuse("has the shape " + spelt(shape) + ", but config.json makes it " +
               spelt(wanted));
      }
    }
  };

  static std::string spelt(const std::vector<std::size_t>& shape) {
    std::string sizes;
    for (const std::size_t size : shape) {
      sizes += (sizes.empty() ? "" : ", ") + std::to_string(size);
    }
    return "[" + sizes + "]";
  }

  /// Adding 1 to an exponent carries into the sign only if all of its bits are set.
  static bool all_finite(const std::vector<std::uint16_t>& numbers) {
    unsigned sums = 0;
    const std::uint16_t* end = numbers.data() + numbers.size();
    for (const std::uint16_t* next = numbers.data(); next != end; ++next) {
      sums |= (*next & 0x7f80) + 0x80;
    }
    return sums < 0x8000;
  }

  /// Notes every tensor of a file. A network that was saved without its output head has
  /// no "model." before its names.
  void open(const std::string& path) {
    const auto file = std::make_shared<File>(path);
    for (const std::string& name : file->tensors.names()) {
      const bool is_bare = name.starts_with("layers.") || name == "norm.weight" ||
                           name == "embed_tokens.weight";
      places_[is_bare ? "model." + name : name] = {file, name};
    }
  }

  void open_shards(const Folder& folder) {
    const book::Json index = book::Json::read(folder.file(index_name));
    std::set<std::string> shards;
    for (const book::Json& entry : index["weight_map"].members()) {
      const std::string shard(entry.text());
      if (!is_plain_name(shard)) {
        entry.must_be("the name of a file in the same folder");
      }
      shards.insert(shard);
    }
    for (const std::string& shard : shards) {
      open(folder.file(shard));
    }
  }

  static bool is_plain_name(const std::string& name) {
    const auto is_unsafe = [](unsigned char c) {
      return c < ' ' || c == '/' || c == '\\' || c == ':';
    };
    return !name.empty() && name != ".." && std::ranges::none_of(name, is_unsafe);
  }

  /// Every tensor must be there, and no other, since to ignore one would change the
  /// text.
  void check_tensors(const Folder& folder) const {
    std::set<std::string> wanted;
    const auto want = [&](const std::string& name, int rows, int columns) {
      if (!places_.contains(name)) {
        folder.refuse("config.json calls for " + name + ", but the weights lack it");
      }
      places_.at(name).check_shape(rows, columns);
      wanted.insert(name);
    };
    const int width = config_.width;
    const int queries = config_.heads * config_.head_width;
    const int keys = config_.key_heads * config_.head_width;
    // begin: tensors
    want(embeddings, config_.vocabulary, width);
    for (int layer = 0; layer < config_.layers; ++layer) {
      const std::string name = "model.layers." + std::to_string(layer) + ".";
      want(name + "input_layernorm.weight", 1, width);
      want(name + "self_attn.q_proj.weight", queries, width);
      want(name + "self_attn.k_proj.weight", keys, width);
      want(name + "self_attn.v_proj.weight", keys, width);
      want(name + "self_attn.o_proj.weight", width, queries);
      want(name + "post_attention_layernorm.weight", 1, width);
      want(name + "mlp.gate_proj.weight", config_.hidden, width);
      want(name + "mlp.up_proj.weight", config_.hidden, width);
      want(name + "mlp.down_proj.weight", width, config_.hidden);
    }
    want("model.norm.weight", 1, width);
    if (!config_.tied) {
      want(head, config_.vocabulary, width);
    }
    // end: tensors
    for (const auto& [name, place] : places_) {
      // Older checkpoints store the frequencies, which transformers works out afresh.
      if (!wanted.contains(name) && !name.ends_with("rotary_emb.inv_freq")) {
        folder.refuse("the weights include " + book::Json::printable(name) +
                      ", which is no part of the Llama that config.json describes");
      }
    }
  }

  Config config_;
  std::map<std::string, Place> places_;
};

}  // namespace llama
