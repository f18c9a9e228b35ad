#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <set>
#include <stochjet/error.hpp>
#include <string>

// Counts, numbers and paths on the command line, each with its checks.

namespace stochjet::cli {

/// CLI11 alone would wrap a negative count around, and read a leading 0 as octal.
inline CLI::Validator decimal() {
  const auto rewrite = [](std::string& text) -> std::string {
    std::uint64_t value = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (status != std::errc{} || end != text.data() + text.size()) {
      return text + " is not a whole number from 0 to 2^64 - 1";
    }
    text = std::to_string(value);
    return {};
  };
  return {rewrite, ""};
}

CLI::Option* add_count(CLI::App& app, const char* name, auto& count, const char* help,
                       std::size_t least, std::size_t most) {
  return app.add_option(name, count, help)->transform(decimal())->check(CLI::Range(least, most));
}

CLI::Option* add_number(CLI::App& app, const char* name, auto& number, const char* help) {
  return app.add_option(name, number, help)->check(CLI::Number);
}

inline CLI::Option* add_input(CLI::App& app, const char* name, auto& path, const char* help) {
  return app.add_option(name, path, help)->type_name("INPUT");
}

inline CLI::Option* add_output(CLI::App& app, const char* name, std::string& path,
                               const char* help) {
  return app.add_option(name, path, help)->type_name("OUTPUT");
}

/// Throws if an output would destroy an input, or another output.
inline void check_outputs(const CLI::App& command) {
  namespace fs = std::filesystem;
  std::set<fs::path> taken;
  for (const std::string kind : {"INPUT", "OUTPUT"}) {
    for (const CLI::Option* option : command.get_options()) {
      if (option->get_type_name() != kind) continue;
      for (const std::string& path : option->results()) {
        std::error_code unknown;
        const fs::path full = fs::weakly_canonical(fs::absolute(path, unknown), unknown);
        if (full.empty() || (fs::exists(full) && !fs::is_regular_file(full))) continue;
        if (kind == "INPUT") {
          taken.insert(full);
        } else if (!taken.insert(full).second || !taken.insert(full.string() + ".part").second) {
          throw option_error(path + ", or its .part, is given twice and would be overwritten");
        }
      }
    }
  }
}

}  // namespace stochjet::cli
