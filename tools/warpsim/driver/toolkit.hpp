// Keeps a real CUDA Toolkit off the include path. Its headers would hide the
// simulator's, and __has_include would find libraries that need a GPU.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>

namespace warpsim {

/// Whether this is a toolkit's include/, or the include/cccl/ that CUDA 13 added.
inline bool is_toolkit_folder(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return exists(folder / "crt/host_defines.h", unreadable) ||
         exists(folder / "nv/target", unreadable);
}

/// A cluster's CUDA module often adds its headers to these variables.
inline void drop_toolkit_from_environment() {
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') {
      continue;
    }
    std::istringstream folders(std::string(value) + ":");
    std::string kept;
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (!is_toolkit_folder(folder)) {  // To GCC, an empty one is the current folder.
        kept += (kept.empty() ? "" : ":") + (folder.empty() ? "." : folder);
      }
    }
    setenv(name, kept.c_str(), 1);
  }
}

}  // namespace warpsim
