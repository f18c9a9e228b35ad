#include <cmath>
#include <filesystem>
#include <limits>
#include <optional>
#include "batches.hpp"
#include "commands.hpp"
#include "find_jets.hpp"
#include "kernels.hpp"
#include "output.hpp"
#include "paper_study.hpp"

namespace stochjet::cli {
namespace {

constexpr exponential_weight classical{std::numeric_limits<double>::infinity()};

/// The table's, and a finer ladder for the efficiency curves.
std::vector<double> scanned_cuts() {
  std::vector<double> cuts(paper_cuts.begin(), paper_cuts.end());
  for (int step = 0; step <= 30; ++step) cuts.push_back(0.012 * std::pow(1.15, step));
  return cuts;
}

/// Shows each jet to `see`. A bad jet ends the run, since the table would be of another sample.
sample_study study_sample(const std::string& path, const paper_settings& settings,
                          const std::function<void(std::size_t, const event&)>& see) {
  const threads workers{settings.threads};
  const cut_scan blank(scanned_cuts(), {.seed = static_cast<std::uint32_t>(settings.options.seed)});
  sample_study study{blank, std::vector(paper_rigidities.size(), blank), {}};
  std::vector<clusterer<>> clusterers;
  clusterers.reserve(paper_rigidities.size());
  for (const double rigidity : paper_rigidities) {
    clusterers.emplace_back(cambridge_aachen{}, exponential_weight{rigidity});
  }

  const auto work = [&](batch& jets) {
    jets.refuse = [&path](const std::string& problem) { throw input_error(path + ": " + problem); };
    jets.sample(clusterer<>({}, classical), {.trees = 1}, workers,
                [&](std::size_t number, const ensemble& tree) {
                  study.classical.add(tree.jet_id(), weigh(tree.masses(), settings.mass));
                  see(number, jets[number].particles);
                });
    for (std::size_t k = 0; k < clusterers.size(); ++k) {
      jets.sample(clusterers[k], settings.options, workers,
                  [&](std::size_t /*number*/, const ensemble& trees) {
                    const weighted_jet jet = weigh(trees.masses(), settings.mass);
                    study.scans[k].add(trees.jet_id(), jet);
                    if (paper_rigidities[k] == 0.01) study.volatilities.push_back(jet.volatility);
                  });
    }
  };
  record_reader reader = open_jets(path, settings.finding, workers);
  each_batch(reader, {settings.options.trees, workers.concurrency()}, work);
  if (study.classical.passing().nominal.weight == 0) {
    throw input_error(detail::message(path, ": classical pruning leaves no jet in the window [",
                                      settings.mass.low, ", ", settings.mass.high,
                                      "]; is --window in the unit of the file?"));
  }
  return study;
}

/// Whether, as for the paper's jet, classical pruning depends plainly on the distance.
bool is_ambiguous(const event& jet, const window& signal) {
  const double by_ca = clusterer<>({}, classical).sample(jet, {.trees = 1})[0].mass();
  const double by_kt = clusterer<kt>({}, classical).sample(jet, {.trees = 1})[0].mass();
  return std::min(by_ca, by_kt) > signal.low / 2 &&
         std::max(by_ca, by_kt) > 1.3 * std::min(by_ca, by_kt);
}

}  // namespace

int run(const paper_settings& settings) {
  settings.mass.check();
  std::filesystem::create_directories(settings.figures);
  const auto named = [&settings](int number) {
    return detail::message(settings.figures, "/qjets-figure", number, ".", settings.format);
  };
  figure first(named(1));
  figure second(named(2));
  figure third(named(3));

  paper_study study;
  bool chosen = false;
  const auto choose = [&](std::size_t number, const event& jet) {
    if (chosen) return;
    chosen = settings.jet ? number == *settings.jet : is_ambiguous(jet, settings.mass);
    if (!chosen && number > 0) return;
    study.shown_jet = jet;
    study.shown_number = number;
  };
  study.signal = study_sample(settings.signal, settings, [](std::size_t, const event&) {});
  study.background = study_sample(settings.background, settings, choose);

  print(table_1(study));
  draw_figure_2(second, study);
  draw_figure_3(third, study);
  if (settings.jet && !chosen) {
    throw input_error(detail::message(settings.background, " has no jet ", *settings.jet));
  }
  draw_figure_1(first, study, settings.options.seed);
  return 0;
}

}  // namespace stochjet::cli
