// The warpsim command: preprocess, rewrite, compile with instrumentation, link.

#include <iostream>
#include <regex>

#include "command_line.hpp"
#include "precompiled.hpp"
#include "process.hpp"
#include "rewrite.hpp"
#include "toolkit.hpp"

namespace warpsim {
namespace {

/// What the compiler said when it failed.
struct Failure {
  std::string messages;
  int status = 1;
};

/// Replaces the compiler's complaint about a library of NVIDIA's with one line.
Failure explain(const std::string& messages) {
  const std::regex missing(
      R"((.*:\d+):\d+: fatal error: ((cublas|cufft|curand|cusparse|cusolver|cudnn|cutlass|cute/|nccl|npp|nvml|nvrtc|thrust/|cub/|cuda/|cuda_gl|cuda_fp8).*): No such file)");
  const std::regex undeclared(
      R"((.*?:\d+)(?::\d+)?: error: \W+((cuda[A-Z]|tex[123]D|surf[123]D)\w*)\W+ (was not declared|does not name|has not been declared))");
  std::smatch match;
  if (std::regex_search(messages, match, missing)) {
    return {match.format("$1: stopped: the library behind <$2> needs a GPU\n"),
            needs_gpu_status};
  }
  if (std::regex_search(messages, match, undeclared)) {
    return {messages +
            match.format("$1: stopped: unless it is misspelt, $2 needs a GPU\n")};
  }
  return {messages};
}

std::string type_of(const std::filesystem::path& file) {
  std::string type = file.extension();
  std::ranges::transform(type, type.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return type;
}

/// Such as libm.so or libm.so.6.
bool is_shared_library(const std::filesystem::path& file) {
  return file.extension() == ".so" ||
         file.filename().string().find(".so.") != std::string::npos;
}

/// The simulator's own files.
struct Parts {
  std::string headers;
  std::string runtime;
  std::string precompiled;  // How those headers' paths start. None are installed.
};

/// In a build tree the runtime lies beside this program. Once installed, it and the
/// headers are in ../lib/warpsim, wherever the prefix has been moved to.
Parts find_parts() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  if (exists(folder / WARPSIM_RUNTIME)) {
    return {WARPSIM_HEADERS, folder / WARPSIM_RUNTIME, folder / "precompiled-"};
  }
  const auto installed = folder.parent_path() / "lib/warpsim";
  if (!exists(installed / WARPSIM_RUNTIME) || !exists(installed / "include")) {
    throw std::runtime_error("its headers and runtime are not in '" +
                             installed.string() + "'; use cmake --install");
  }
  return {installed / "include", installed / WARPSIM_RUNTIME, ""};
}

class Build {
 public:
  explicit Build(CommandLine line) : line_(std::move(line)) {}

  void run() {
    Words objects;
    for (const std::filesystem::path input : line_.inputs) {
      const std::string type = type_of(input);
      if (type == ".o" || type == ".a" || is_shared_library(input)) {
        objects.push_back(input);
        continue;
      }
      if (type != ".cu" && type != ".c" && type != ".cc" && type != ".cpp" &&
          type != ".cxx") {
        throw std::runtime_error("'" + input.string() +
                                 "' is not a .cu, .c or .cpp file");
      }
      // The compiler would take minutes to complain of each such byte.
      if (read_file(input).find('\0') != std::string::npos) {
        throw std::runtime_error("'" + input.string() +
                                 "' has zero bytes, as UTF-16 does; save it as UTF-8");
      }
      std::string object = scratch_ / (std::to_string(objects.size()) + ".o");
      if (line_.compile_only) {
        object = line_.output.empty() ? input.stem().string() + ".o" : line_.output;
      }
      compile(input, object);
      objects.push_back(object);
    }
    if (!line_.compile_only) {
      link(objects);
    }
  }

  void precompile() {
    for (std::size_t set = 0; set < header_sets.size(); ++set) {
      const std::string header = precompiled(set);
      std::ofstream(header) << "#include \"" << first_header() << "\"\n"
                            << includes_of(set);
      call_compiler(cuda_flags() +
                    Words{"-xc++-header", header, "-o", header + ".gch"});
    }
  }

 private:
  void call_compiler(const Words& arguments) {
    const bool succeeded =
        warpsim::run(Words{WARPSIM_COMPILER} + arguments, scratch_ / "log");
    const std::string messages = read_file(scratch_ / "log");
    if (!succeeded) {
      throw explain(messages);
    }
    std::cerr << messages;
  }

  Words code_flags() const {
    Words flags{
        "-fno-strict-aliasing",    "-fno-finite-loops",           "-fno-plt",
        "-fno-builtin-printf",     "-fno-optimize-sibling-calls", "-fno-math-errno",
        line_.debug ? "-g" : "-g1"};
    if (!line_.check) {
      return flags + Words{"-O2"};
    }
    // Every access calls the runtime. A float4 stays one access, and a call of memcpy
    // stays a call.
    flags = flags + Words{"-O1",
                          "-fsanitize=thread,alignment",
                          "--param=tsan-distinguish-volatile=1",
                          "--param=tsan-instrument-func-entry-exit=0",
                          "-Wno-tsan",
                          "-fno-tree-sra",
                          "-fno-builtin-memcpy",
                          "-fno-builtin-memmove",
                          "-fno-builtin-memset",
                          "-fno-thread-jumps"};
    // Kernels are inlined whole in any case. Inlining the host's code, with all those
    // calls in it, would take a quarter of the time.
    flags = flags + Words{"-fno-inline-functions-called-once",
                          "--param=max-inline-insns-single=10"};
    // Every branch calls it too, which shows where a warp's lanes part and meet.
    return line_.countable ? flags + Words{"-fsanitize-coverage=trace-pc"} : flags;
  }

  std::string first_header() const {
    return parts_.headers + "/cuda_runtime.h";
  }

  Words search_flags() const {
    return line_.preprocessor + Words{"-isystem", parts_.headers, "-U_FORTIFY_SOURCE"};
  }

  /// What a .cu file is preprocessed with.
  Words cuda_flags() const {
    return line_.compiler + search_flags() + code_flags() +
           Words{"-ftrack-macro-expansion=0",
                 "-U__SANITIZE_THREAD__",
                 line_.check ? "-DWARPSIM_CHECKED" : "-UWARPSIM_CHECKED",
                 "-D__CUDACC__",
                 "-D__NVCC__",
                 "-D__CUDA_ARCH__=900",
                 "-D__CUDACC_VER_MAJOR__=13",
                 "-D__CUDACC_VER_MINOR__=0"};
  }

  std::string precompiled(std::size_t set) const {
    return parts_.precompiled + std::to_string(set) + ".h";
  }

  std::string preprocess(const std::string& source, const std::string& text) {
    const auto starting_with = [&](const std::string& header) {
      call_compiler(cuda_flags() + Words{"-fpch-preprocess", "-include", header,
                                         "-xc++", "-E", source, "-o", text});
      return read_file(text);
    };
    // GCC passes a precompiled header over if a macro differs, but not for every flag.
    if (parts_.precompiled.empty() || line_.compiler != CommandLine().compiler ||
        !line_.check || line_.debug) {
      return starting_with(first_header());
    }
    std::string program = starting_with(precompiled(0));
    const std::size_t set = largest_set(program);
    // A second pass would repeat any warnings of the first.
    const bool again = set > 0 && std::filesystem::is_empty(scratch_ / "log");
    return again ? starting_with(precompiled(set)) : program;
  }

  void compile(const std::filesystem::path& source, const std::string& object) {
    if (type_of(source) != ".cu") {  // As with nvcc, this is host code alone.
      const Words language =
          source.extension() == ".c" ? Words{"-xc"} : line_.compiler + Words{"-xc++"};
      call_compiler(language + search_flags() + code_flags() +
                    Words{"-c", source, "-o", object});
      return;
    }
    const std::string text = scratch_ / "source.ii";
    const std::string rewritten = rewrite(preprocess(source, text), line_.traceable);
    std::ofstream(text, std::ios::binary) << rewritten;
    // Rewriting keeps lines but not columns.
    call_compiler(line_.compiler + code_flags() +
                  Words{"-fno-show-column", "-c", text, "-o", object});
  }

  void link(const Words& objects) {
    // The program's calls of these go through runtime/library_calls.cpp.
    Words flags{parts_.runtime, "-pthread", "-Wl,--allow-shlib-undefined"};
    for (const char* name : {"printf", "__assert_fail", "memcpy", "memmove", "memset",
                             "fread", "fwrite", "malloc", "free", "_Znwm", "_Znam",
                             "_ZdlPv", "_ZdlPvm", "_ZdaPv", "_ZdaPvm"}) {
      flags.push_back(std::string("-Wl,--wrap=") + name);
    }
    for (const std::filesystem::path library : objects + Words{parts_.runtime}) {
      if (is_shared_library(library)) {
        flags = flags + Words{"-Xlinker", "-rpath", "-Xlinker",
                              absolute(library).parent_path()};
      }
    }
    const std::string output = line_.output.empty() ? "a.out" : line_.output;
    call_compiler(line_.compiler + objects + line_.linker + flags +
                  Words{"-o", output});
  }

  CommandLine line_;
  Parts parts_ = find_parts();
  Scratch scratch_;
};

}  // namespace
}  // namespace warpsim

int main(int argc, char** argv) {
  // The compiler then records each path as it was typed: see runtime/places.cpp.
  setenv("PWD", "/proc/self/cwd", 1);
  try {
    warpsim::drop_toolkit_from_environment();
    if (argc == 2 && argv[1] == std::string("--precompile")) {  // CMake's last step.
      warpsim::Build({}).precompile();
      return 0;
    }
    warpsim::CommandLine line = warpsim::read_command_line({argv + 1, argv + argc});
    if (line.help) {
      std::cout << warpsim::usage;
    } else {
      warpsim::Build(std::move(line)).run();
    }
    return 0;
  } catch (const warpsim::Failure& failure) {
    std::cerr << failure.messages;
    return failure.status;
  } catch (const warpsim::SourceError& error) {
    std::cerr << error.what() << "\n";
    return error.status;
  } catch (const std::exception& error) {
    std::cerr << "warpsim: " << error.what() << "\n";
    return 2;
  }
}
