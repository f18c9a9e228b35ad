// How often intervals and stopping rules are right, judged by a far longer run of each jet.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <kernels.hpp>
#include <numeric>
#include <stochjet/execution/threads.hpp>
#include "studies.hpp"

namespace bench {
namespace {

namespace sj = stochjet;

constexpr std::size_t cap = 100'000;
constexpr std::size_t reference_trees = 1'000'000;
constexpr double precision = 0.02;
constexpr double cut = 0.05;

struct run {
  bool settled = false;
  bool right = false;
  double trees = 0;
};

struct jet_runs {
  std::vector<run> plain, widened, fixed_side, precise, sided;
};

jet_runs study(const sj::clusterer<>& qjets, const plain_jet& jet) {
  const double truth = qjets.sample(jet, {.trees = reference_trees}).volatility();
  const sj::window possible{0, std::reduce(jet.begin(), jet.end()).mass()};
  const auto same_side = [truth](double volatility) {
    return (volatility <= cut) == (truth <= cut);
  };
  jet_runs runs;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const sj::ensemble fixed = qjets.sample(jet, {.seed = seed});
    const auto [volatility, error] = fixed.mass_summary().volatility;
    runs.plain.push_back({true, std::abs(volatility - truth) <= 1.96 * error});
    runs.widened.push_back(
        {true, sj::stopping_rule{}.interval(fixed.masses(), possible).contains(truth)});
    runs.fixed_side.push_back({true, same_side(volatility)});

    const auto sided = qjets.sample(jet, {.trees = cap, .seed = seed, .until = {.cut = cut}});
    runs.sided.push_back(
        {sided.settled(), same_side(sided.volatility()), static_cast<double>(sided.size())});
    if (seed > 5) continue;
    const auto precise =
        qjets.sample(jet, {.trees = cap, .seed = seed, .until = {.precision = precision}});
    runs.precise.push_back({precise.settled(),
                            std::abs(precise.volatility() - truth) <= precision * truth,
                            static_cast<double>(precise.size())});
  }
  return runs;
}

struct totals {
  double settled = 0;  ///< Per cent of all runs.
  double right = 0;    ///< Per cent of the settled ones, as are the rest.
  double mean_trees = 0;
  double fixed_trees = 0;  ///< By which 95% have stopped.
};

totals total(const std::vector<jet_runs>& jets, std::vector<run> jet_runs::* kind) {
  std::vector<double> trees;
  double all = 0;
  double right = 0;
  for (const jet_runs& jet : jets) {
    for (const run& each : jet.*kind) {
      ++all;
      if (each.settled) trees.push_back(each.trees);
      right += each.settled && each.right ? 1 : 0;
    }
  }
  if (trees.empty()) return {};
  std::sort(trees.begin(), trees.end());
  const auto settled = static_cast<double>(trees.size());
  return {100 * settled / all, 100 * right / settled, sj::summarise(trees).mean.value,
          trees[trees.size() * 95 / 100]};
}

}  // namespace

void print_precision_table() {
  std::vector<plain_jet> jets = jets_of("w7_cells", half::test, 60);
  for (const plain_jet& jet : jets_of("qcd7_cells", half::test, 60)) jets.push_back(jet);
  std::puts(
      "| Rigidity | Plain interval | The rule's | Side, 256 trees "
      "| Cut: settled | right | mean trees | fixed | Precision: settled | right | mean trees | "
      "fixed |\n"
      "|---|---|---|---|---|---|---|---|---|---|---|---|");
  for (const double rigidity : {0.01, 0.1, 1.0, 100.0}) {
    const sj::clusterer<> qjets({}, {rigidity});
    std::vector<jet_runs> runs(jets.size());
    sj::threads{0}(jets.size(), [&](std::size_t i) { runs[i] = study(qjets, jets[i]); });
    std::printf("| %g |", rigidity);
    for (const auto kind : {&jet_runs::plain, &jet_runs::widened, &jet_runs::fixed_side}) {
      std::printf(" %.1f%% |", total(runs, kind).right);
    }
    for (const auto kind : {&jet_runs::sided, &jet_runs::precise}) {
      const auto [settled, right, mean, fixed] = total(runs, kind);
      std::printf(" %.0f%% | %.1f%% | %.0f | %.0f |", settled, right, mean, fixed);
    }
    std::puts("");
  }
}

}  // namespace bench
