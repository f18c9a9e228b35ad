#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdint>
#include <exception>
#include <iostream>
#include <stochjet/execution/threads.hpp>
#include <utility>
#include "qjets.hpp"

namespace {

/// CLI11 alone would wrap a negative count around, and read a leading 0 as octal.
CLI::Validator decimal() {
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

void add_qjets(CLI::App& app, stochjet::cli::qjets_settings& settings) {
  CLI::App& qjets = *app.add_subcommand("qjets", "Pruned mass and volatility of each jet, as CSV");
  qjets.option_defaults()->always_capture_default();
  qjets
      .add_option("FILE", settings.file, "Rows of px py pz E, with #END after each jet; - is stdin")
      ->required();
  qjets.add_option("--distance", settings.distance, "Cambridge/Aachen or kT")
      ->transform(CLI::IsMember({"ca", "kt"}, CLI::ignore_case));
  qjets
      .add_option("--rigidity", settings.rigidity, "Any real number; inf gives the classical tree")
      ->check(CLI::Number);
  qjets.add_option("--trees", settings.options.trees, "Trees for each jet")
      ->transform(decimal())
      ->check(CLI::Range(std::size_t{1}, stochjet::max_trees));
  qjets.add_option("--seed", settings.options.seed, "Keys the random streams")
      ->transform(decimal());
  qjets
      .add_option("--threads", settings.threads, "0 is one for each core; no result depends on it")
      ->transform(decimal())
      ->check(CLI::Range(std::size_t{0}, stochjet::max_threads));
  qjets
      .add_option_function<std::pair<double, double>>(
          "--window", [&settings](const auto& ends) { settings.mass = {ends.first, ends.second}; },
          "Mass window for window_fraction, in the unit of the file")
      ->delimiter(',')
      ->type_name("LO,HI")
      ->default_str("70,90");
}

}  // namespace

int main(int argc, char** argv) try {
  CLI::App app("Jet substructure from many random clustering trees", "stochjet");
  app.set_version_flag("--version", "stochjet " STOCHJET_VERSION);
  app.require_subcommand(1);
  stochjet::cli::qjets_settings settings;
  add_qjets(app, settings);
  CLI11_PARSE(app, argc, argv);
  return stochjet::cli::run_qjets(settings);
} catch (const std::exception& problem) {
  std::cerr << "stochjet: " << problem.what() << '\n';
  return 1;
}
