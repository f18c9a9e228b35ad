// The volatility of one jet, and a look at one of its trees.

#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

int main() {
  const auto jet = example_jet();

  const sj::clusterer qjets{sj::cambridge_aachen{}, sj::exponential_weight{.rigidity = 0.1},
                            sj::pruning{.z_cut = 0.1}};
  const sj::ensemble trees = qjets.sample(jet, {.trees = 1000, .seed = 1});
  const auto [mean, rms, volatility] = trees.mass_summary();
  std::cout << "volatility " << volatility.value << " +- " << volatility.error << '\n';

  std::cout << "mass " << mean.value << ", rms " << rms.value << ", share in 70 to 90 GeV "
            << trees.window_fraction({70, 90}).value << '\n';

  const sj::tree first = qjets.sample(
      jet,
      {.trees = 1, .seed = 1, .steps = true, .constituents = true, .log_probability = true})[0];
  for (const sj::step& step : first.steps()) {
    std::cout << step.harder << (step.pruned ? " prunes " : " merges with ") << step.softer << '\n';
  }
  std::cout << first.kept().size() << " kept, ln P = " << first.log_probability() << '\n';
}
