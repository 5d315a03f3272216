// Reads nvcc's everyday flags.
#pragma once

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "process.hpp"
#include "toolkit.hpp"

namespace warpsim {

constexpr const char* usage = R"(Compiles CUDA C++ into a program that runs on the CPU.

Usage: warpsim [OPTION]... FILE...

  -o FILE       the output (default a.out)
  -c            compile without linking
  -g            describe variables for gdb
  --no-check    leave the checks out, and use every core
  --countable   let the program count its memory traffic
  --traceable   the same, and let it write a trace for the step debugger
  -I, -D, -U, -L, -l, -std, -include, -isystem, -Xcompiler, -MF   as for nvcc

Flags that choose a GPU or tune its code, such as -arch and -O3, are ignored.
)";

struct CommandLine {
  Words inputs;
  Words preprocessor;
  Words compiler{"-std=c++20"};
  Words linker;
  std::string output;
  bool compile_only = false;
  bool check = true;
  bool countable = false;
  bool traceable = false;
  bool debug = false;
  bool help = false;
};

/// If `words[at]` is `flag`, takes its value, whether attached or in the next word.
inline bool take(const Words& words, std::size_t& at, const std::string& flag,
                 std::string& value) {
  if (!words[at].starts_with(flag)) {
    return false;
  }
  if (words[at] != flag) {
    value = words[at].substr(flag.size() + (words[at][flag.size()] == '=' ? 1 : 0));
  } else if (++at < words.size()) {
    value = words[at];
  } else {
    throw std::runtime_error(flag + " needs a value");
  }
  return true;
}

inline CommandLine read_command_line(const Words& words) {
  const Words ignored{"-w",
                      "-m64",
                      "-lineinfo",
                      "--generate-line-info",
                      "-lcudart",
                      "-lcuda",
                      "-lcudadevrt",
                      "-lnvToolsExt",
                      "-res-usage",
                      "--resource-usage",
                      "-extended-lambda",
                      "-expt-relaxed-constexpr",
                      "-use_fast_math",
                      "--use_fast_math",
                      "--extended-lambda",
                      "--expt-extended-lambda",
                      "--expt-relaxed-constexpr",
                      "-Wno-deprecated-gpu-targets"};
  const Words ignored_with_value{"-arch",
                                 "--gpu-architecture",
                                 "-code",
                                 "-gencode",
                                 "--generate-code",
                                 "-O",
                                 "-rdc",
                                 "-Xptxas",
                                 "--ptxas-options",
                                 "-maxrregcount",
                                 "--maxrregcount",
                                 "--gpu-code",
                                 "--relocatable-device-code",
                                 "--threads",
                                 "-cudart",
                                 "--cudart",
                                 "-ccbin"};
  CommandLine line;
  std::string value;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const auto is = [&](const std::string& flag) {
      return take(words, at, flag, value);
    };
    if (!word.starts_with('-')) {
      if (!std::filesystem::is_regular_file(word)) {
        throw std::runtime_error("there is no file '" + word + "'");
      }
      line.inputs.push_back(word);
    } else if (std::ranges::count(ignored, word) > 0 ||
               std::ranges::any_of(ignored_with_value, is)) {
      continue;
    } else if (word == "-c" || word == "-dc") {
      line.compile_only = true;
    } else if (word == "--no-check") {
      line.check = false;
    } else if (word == "--countable") {
      line.countable = true;
    } else if (word == "--traceable") {
      line.countable = line.traceable = true;
    } else if (word == "-g" || word == "-G") {
      line.debug = true;
    } else if (word == "--help") {
      line.help = true;
    } else if (is("-o")) {
      line.output = value;
    } else if (is("-std") || is("--std")) {
      // The simulator's headers need C++17, which accepts almost all earlier code.
      line.compiler[0] =
          value == "c++11" || value == "c++14" ? "-std=c++17" : "-std=" + value;
    } else if (is("-Xcompiler") || is("--compiler-options")) {
      std::istringstream flags(value);
      for (std::string flag; std::getline(flags, flag, ',');) {
        line.compiler.push_back(flag);
      }
    } else if (is("-MF")) {
      line.preprocessor = line.preprocessor + Words{"-MD", "-MF", value};
    } else if (is("-I") || is("-isystem")) {
      if (!is_toolkit_folder(value)) {
        line.preprocessor =
            line.preprocessor + Words{word[1] == 'I' ? "-I" : "-isystem", value};
      }
    } else if (is("-include")) {
      line.preprocessor = line.preprocessor + Words{"-include", value};
    } else if (is("-D") || is("-U")) {
      line.preprocessor.push_back(word.substr(0, 2) + value);
    } else if (is("-L") || is("-l")) {
      line.linker.push_back(word.substr(0, 2) + value);
    } else {
      throw std::runtime_error("unknown option '" + word + "'; see --help");
    }
  }
  if (std::ranges::count(line.preprocessor, "-MF") > 0 && !line.output.empty()) {
    line.preprocessor = line.preprocessor + Words{"-MQ", line.output};
  }
  if (line.inputs.empty() && !line.help) {
    throw std::runtime_error("no input files; see --help");
  }
  if (line.countable && !line.check) {
    throw std::runtime_error(
        "counting needs the checks, so it cannot go with --no-check");
  }
  return line;
}

}  // namespace warpsim
