// Your own veto: drop any branch under 20 GeV that is far from its partner.

#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

int main() {
  const auto soft_and_wide = [](const auto& pair) {
    return pair.softer.pt() < 20 && pair.delta_r2() > 0.2 * 0.2;
  };
  const sj::clusterer qjets{sj::cambridge_aachen{}, sj::exponential_weight{}, soft_and_wide};
  std::cout << qjets.sample(example_jet()).volatility() << '\n';
}
