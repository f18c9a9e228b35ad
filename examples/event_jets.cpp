// How much of an event passes a cut on its jets.

#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_event.hpp"

namespace sj = stochjet;

int main() {
  const std::vector<particle> event = example_event(0, 0);

  const sj::event_clusterer finder{
      sj::anti_kt{}, {.radius = 0.4, .min_pt = 20}, sj::exponential_weight{.rigidity = 1}};
  const sj::event_ensemble all = finder.sample(event, {.trees = 100});
  const sj::estimate weight =
      all.cut_weight([](const sj::interpretation& jets) { return jets.size() >= 4; });

  std::cout << "four jets in " << weight.value << " +- " << weight.error << " of them\n";
  for (const auto& [momentum, constituents] : all[0]) {
    std::cout << "pT " << momentum.pt() << " from " << constituents.size() << " particles\n";
  }
}
