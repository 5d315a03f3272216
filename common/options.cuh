/// @file
/// The command line of a chapter's program.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "check.cuh"

namespace book {

/// Reads options into the program's own variables, and writes `--help`.
class Options {
 public:
  /// @param purpose One sentence for the top of `--help`.
  explicit Options(std::string purpose) : purpose_(std::move(purpose)) {}

  /// Adds an option without a value, which sets `target` to true.
  void add_flag(const std::string& name, bool& target, const std::string& help) {
    const auto store = [&target](const std::string&) { target = true; };
    options_.push_back({name, "", help, store});
  }

  /// Adds an option that takes the name of a file.
  void add_file(const std::string& name, std::string& target, const std::string& help) {
    const auto store = [&target](const std::string& text) { target = text; };
    options_.push_back({name, "FILE", help, store});
  }

  /// Adds an option that takes any text, which `--help` calls `value_name`.
  void add_text(const std::string& name, const std::string& value_name,
                std::string& target, const std::string& help) {
    const auto store = [&target](const std::string& text) { target = text; };
    options_.push_back({name, value_name, help, store});
  }

  /// Adds an option that takes one of `choices`. The value that `target` holds now is
  /// the default.
  void add_choice(const std::string& name, std::string& target,
                  const std::vector<std::string>& choices, const std::string& help) {
    std::string list;
    for (const std::string& choice : choices) {
      list += (list.empty() ? "" : ", ") + choice;
    }
    const auto store = [=, &target](const std::string& text) {
      if (std::ranges::find(choices, text) == choices.end()) {
        refuse(name + " takes one of " + list + ", not '" + text + "'");
      }
      target = text;
    };
    options_.push_back(
        {name, "NAME", help + ": " + list + " (default " + target + ")", store});
  }

  /// Adds an option that takes a whole number from `lowest` to `highest`.
  /// The value that `target` holds now is the default.
  void add_number(const std::string& name, std::size_t& target, std::size_t lowest,
                  std::size_t highest, const std::string& help) {
    const auto store = [=, &target, before = target](const std::string& text) {
      const char* end = text.data() + text.size();
      const auto [stop, error] = std::from_chars(text.data(), end, target);
      if (error != std::errc() || stop != end || target < lowest || target > highest) {
        refuse(name + " takes a whole number from " + std::to_string(lowest) + " to " +
               std::to_string(highest) + ", not '" + text + "'");
      }
      if (target > before) {
        size_options += size_options.empty() ? name : " or " + name;
      }
    };
    const std::string usual = " (default " + std::to_string(target) + ")";
    options_.push_back({name, "N", help + usual, store});
  }

  /// Adds an option that takes a number such as 0.7, between two whole numbers. The
  /// value that `target` holds now is the default.
  void add_real(const std::string& name, double& target, int lowest, int highest,
                const std::string& help) {
    const auto store = [=, &target](const std::string& text) {
      char* stop = nullptr;
      target = std::strtod(text.c_str(), &stop);
      if (text.empty() || *stop != 0 || !(target >= lowest && target <= highest)) {
        refuse(name + " takes a number from " + std::to_string(lowest) + " to " +
               std::to_string(highest) + ", not '" + text + "'");
      }
    };
    char usual[32];
    std::snprintf(usual, sizeof(usual), " (default %g)", target);
    options_.push_back({name, "X", help + usual, store});
  }

  /// Reads the arguments. `--help` ends the program with status 0, and a bad argument
  /// with a line that names it and status 2.
  void parse(int argc, const char* const* argv) const {
    for (int position = 1; position < argc; ++position) {
      const std::string name = argv[position];
      if (name == "--help") {
        print_help();
        std::exit(0);
      }
      const auto option = std::ranges::find(options_, name, &Option::name);
      if (option == options_.end()) {
        refuse("Unknown option '" + name + "'" + home_of(name));
      }
      const bool takes_value = !option->value_name.empty();
      if (takes_value && ++position == argc) {
        refuse(name + " needs a value");
      }
      option->store(takes_value ? argv[position] : "");
    }
  }

 private:
  struct Option {
    std::string name;
    std::string value_name;
    std::string help;
    std::function<void(const std::string&)> store;
  };

  [[noreturn]] static void refuse(const std::string& reason) {
    fail(reason + ". See --help.", 2);
  }

  /// Says where an option belongs, if it is one of a chapter's other program.
  static std::string home_of(const std::string& name) {
    const bool times = name == "--bench" || name == "--json" || name == "--profile";
    return times ? ", which is for a chapter's bench.cu" : "";
  }

  void print_help() const {
    std::printf("%s\n\nOptions:\n", purpose_.c_str());
    for (const Option& option : options_) {
      const std::string usage = option.name + " " + option.value_name;
      std::printf("  %-16s %s\n", usage.c_str(), option.help.c_str());
    }
    std::printf("  %-16s %s\n", "--help", "print this text");
  }

  std::string purpose_;
  std::vector<Option> options_;
};

}  // namespace book
