/// @file
/// Finds a checkpoint's files in its folder, and says what is there in their place.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "../../../common/data_files.hpp"
#include "../../../common/text_input.hpp"

namespace llama {

/// The folder of the small model that comes with the book.
/// @throws book::InputError If it cannot be found.
inline std::string shipped_model() {
  const std::filesystem::path source = __FILE__;
  const std::filesystem::path config =
      book::find_data("model/config.json", source.parent_path().parent_path());
  return config.parent_path().string();
}

/// A checkpoint's folder. Its files may be symbolic links, as in Hugging Face's cache.
class Folder {
 public:
  /// @throws book::InputError If `path` is not a folder.
  explicit Folder(const std::string& path) : path_(path) {
    std::error_code error;
    if (path.empty()) {
      throw book::InputError("The name of the model's folder is empty.");
    }
    if (!std::filesystem::exists(path_, error)) {
      refuse(
          "there is no such folder. Nothing is downloaded: name one on this machine");
    }
    if (!std::filesystem::is_directory(path_, error)) {
      refuse(path.ends_with(".gguf") ? gguf : "this is a file: name its folder");
    }
    if (has("snapshots") && !has("config.json")) {
      refuse("this is in Hugging Face's cache: name one of the folders in snapshots/");
    }
  }

  /// True if something has that name, even a link that leads nowhere.
  bool has(const std::string& name) const {
    std::error_code error;
    return std::filesystem::exists(
        std::filesystem::symlink_status(path_ / name, error));
  }

  /// The path of a file that must be there.
  std::string file(const std::string& name) const {
    if (!has(name)) {
      refuse("it has no " + name + advice(name));
    }
    return (path_ / name).string();
  }

  /// Throws a book::InputError that reads "FOLDER: REASON."
  [[noreturn]] void refuse(const std::string& reason) const {
    throw book::InputError(path_.string() + ": " + reason + ".");
  }

 private:
  static constexpr const char* gguf =
      "GGUF is not supported: fetch the model as safetensors, with its config.json";

  std::string advice(const std::string& missing) const {
    const std::string convert =
        " is not supported: load it in transformers, and call save_pretrained()";
    if (missing == "tokenizer.json" && has("tokenizer.model")) {
      return ". SentencePiece's tokenizer.model" + convert;
    }
    if (missing == "model.safetensors" &&
        (has("pytorch_model.bin") || has("pytorch_model.bin.index.json"))) {
      return ". The format of pytorch_model.bin" + convert;
    }
    if (missing == "config.json" && has("adapter_config.json")) {
      return ". This is an adapter: merge it into its base model, and save that";
    }
    if (has("params.json") || has("consolidated.safetensors")) {
      return ". This is its maker's own format: fetch the version for transformers";
    }
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(path_, error)) {
      if (missing == "model.safetensors" &&
          entry.path().filename().string().starts_with("model-0")) {
        return ", and no model.safetensors.index.json to go with its shards";
      }
      if (entry.path().extension() == ".gguf") {
        return std::string(". ") + gguf;
      }
    }
    return "";
  }

  std::filesystem::path path_;
};

}  // namespace llama
