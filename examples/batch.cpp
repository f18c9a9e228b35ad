// Many jets on threads. A bad jet gets a message, and the others their results.

#include <iostream>
#include <stochjet/stochjet.hpp>
#include <vector>
#include "example_jet.hpp"

namespace sj = stochjet;

int main() {
  std::vector jets(3, example_jet());
  jets[1][4].e = -1;
  jets[2].pop_back();

  const sj::clusterer qjets;
  for (const sj::jet_result& result : qjets.sample_batch(jets, {.trees = 256}, sj::threads{2})) {
    if (result) {
      std::cout << result->volatility() << '\n';
    } else {
      std::cout << result.cause() << '\n';
    }
  }
}
