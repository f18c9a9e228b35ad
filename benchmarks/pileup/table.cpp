// The filter beside its peers: jet resolution, missing pT, fakes and time, as Markdown.

#include <CLI/CLI.hpp>
#include <cmath>
#include <fastjet/ClusterSequence.hh>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stochjet/pileup/particle_level_pythia.hpp>
#include <stochjet/statistics/summary.hpp>
#include "scores.hpp"

namespace bench {
namespace {

/// Such as 3.06(5): the first of the values, and the rms of the others.
std::string with_error(const std::vector<score>& all, figure which, int decimals) {
  std::vector<double> resampled;
  for (const score& each : std::span(all).subspan(1)) resampled.push_back(each[which]);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << all[0][which] << '('
       << std::ceil(stochjet::summarise(resampled).rms.value * std::pow(10, decimals)) + 0;
  std::string digits = text.str();
  return digits.substr(0, digits.rfind('.')) + ')';
}

void print_row(const std::string& name, const std::vector<score>& all) {
  const auto cell = [&all](figure which, int decimals = 2) {
    return with_error(all, which, decimals);
  };
  std::cout << "| " << name << " | " << cell(dijet_bias) << " / " << cell(dijet_width) << " | "
            << cell(top_bias) << " / " << cell(top_width) << " | " << cell(mass_bias) << " / "
            << cell(mass_width) << " | " << cell(missing_pt, 1) << " | " << cell(forward_bias, 1)
            << " / " << cell(forward_rms, 1) << " / " << cell(forward_width, 1) << " | "
            << cell(central_fakes, 3) << " / " << cell(forward_fakes, 3) << " | "
            << std::setprecision(3) << all[0][milliseconds] << " |" << std::endl;
}

void print_ratios(std::vector<score> ours, const std::vector<score>& peer) {
  for (std::size_t r = 0; r < ours.size(); ++r) {
    for (std::size_t f = 0; f < figures; ++f)
      ours[r][f] = peer[r][f] == 0 ? 0 : ours[r][f] / peer[r][f];
  }
  const auto cell = [&ours](figure which) { return with_error(ours, which, 3); };
  std::cout << "| stochjet / PUPPI | " << cell(dijet_width) << " | " << cell(top_width) << " | "
            << cell(mass_width) << " | " << cell(missing_pt) << " | " << cell(forward_rms) << " / "
            << cell(forward_width) << " | | " << ours[0][milliseconds] << " |\n";
}

void print_table(const std::vector<method>& methods, const trial& on) {
  std::cout << "\n| " << on.collisions
            << " collisions | Dijet | tt̄ | W mass | Missing pT | Forward | Fakes | ms |\n"
            << "|---|---|---|---|---|---|---|---|\n";
  std::vector<std::vector<score>> rows;
  for (const method& way : methods)
    print_row(way.name, rows.emplace_back(scores(measure(way, on), 200)));
  if (rows.size() >= 2 && methods[rows.size() - 2].name == "PUPPI") {
    print_ratios(rows.back(), rows[rows.size() - 2]);
  }
}

/// The product of the table's resolutions, each with its bias added in quadrature.
double loss(const method& way, const trial& on) {
  const score s = scores(measure(way, on), 0)[0];
  return std::hypot(s[dijet_bias], s[dijet_width]) * std::hypot(s[top_bias], s[top_width]) *
         std::hypot(s[mass_bias], s[mass_width]) * std::hypot(s[forward_bias], s[forward_width]) *
         s[missing_pt];
}

/// Changes one setting at a time, in ever smaller steps, for as long as that helps.
void tune(method way, const trial& on) {
  double best = loss(way, on);
  for (const double step : {1.4, 1.12}) {
    for (bool better = true; std::exchange(better, false);) {
      for (double& setting : way.settings) {
        for (const double factor : {step, 1 / step}) {
          const double before = std::exchange(setting, setting * factor);
          const double tried = loss(way, on);
          if (tried < 0.997 * best) {
            best = tried;
            better = true;
            break;
          }
          setting = before;
        }
      }
    }
  }
  std::cout << way.name << " at " << on.collisions << ':' << std::setprecision(3);
  for (const double setting : way.settings) std::cout << ' ' << setting;
  std::cout << std::endl;
}

int run(int argc, char** argv) {
  std::vector<std::size_t> levels{60, 140};
  std::vector<std::string> only;
  trial on{0, 1000, 3, half::test};
  std::string model_file;
  bool tuning = false;
  bool training = false;
  CLI::App app("The pileup filter beside its peers");
  app.option_defaults()->always_capture_default();
  app.add_option("--collisions", levels);
  app.add_option("--events", on.hard_events, "Of each sample, at most")->check(CLI::PositiveNumber);
  app.add_option("--overlays", on.overlays, "Of each event")->check(CLI::PositiveNumber);
  app.add_option("--only", only, "The methods with these names");
  app.add_option("--model", model_file, "In place of the embedded one")->check(CLI::ExistingFile);
  app.add_flag("--training", training, "Measure on the training events");
  app.add_flag("--tune", tuning, "Search the peers' settings, on the training events");
  CLI11_PARSE(app, argc, argv);

  std::ifstream file(model_file);
  const auto model =
      model_file.empty() ? stochjet::particle_level_pythia() : stochjet::load_model(file);
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  on.events = tuning || training ? half::training : half::test;
  for (const std::size_t collisions : levels) {
    on.collisions = collisions;
    std::vector<method> methods = fastjet_methods(collisions);
    methods.push_back(puppi_method(collisions));
    methods.push_back(filter_method(model));
    std::erase_if(methods, [&](const method& way) {
      return (!only.empty() && std::ranges::count(only, way.name) == 0) ||
             (tuning && way.settings.empty());
    });
    if (tuning) {
      for (const method& way : methods) tune(way, on);
    } else {
      print_table(methods, on);
    }
  }
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  return bench::run(argc, argv);
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
