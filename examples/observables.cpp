// The distributions of several observables on one set of trees, after soft drop.

#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

int main() {
  const auto jet = example_jet();

  const sj::clusterer qjets{sj::cambridge_aachen{}, sj::exponential_weight{.rigidity = 0.1},
                            sj::soft_drop{.z_cut = 0.1, .beta = 1, .radius = 0.8}};

  const auto mass_drop = [](const sj::tree& tree) {
    const sj::node top = tree.root();
    return top.is_leaf() ? 0 : top.harder().mass() / top.mass();
  };
  const sj::ensemble trees =
      qjets.sample(jet, {.observables = {sj::observables::tau_ratio{.axes = 2}, mass_drop}});
  const sj::summary tau21 = sj::summarise(trees.values(0));

  std::cout << "tau21 " << tau21.mean.value << " with rms " << tau21.rms.value << '\n'
            << "mass drop " << sj::summarise(trees.values(1)).mean.value << '\n';

  const sj::ensemble enough = qjets.sample(jet, {.trees = 100'000, .until = {.precision = 0.02}});
  std::cout << "volatility " << enough.volatility() << " from " << enough.size() << " trees"
            << (enough.settled() ? "\n" : ", which were too few\n");
}
