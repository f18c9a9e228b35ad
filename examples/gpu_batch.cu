// Volatilities on a GPU, with a distance of one's own.

#include <iostream>
#include <stochjet/interop/cuda.hpp>
#include <stochjet/stochjet.hpp>
#include <vector>
#include "example_jet.hpp"

namespace sj = stochjet;

struct jade {
  template <class Real>
  STOCHJET_HOST_DEVICE Real operator()(const sj::particle<Real>& a,
                                       const sj::particle<Real>& b) const {
    return a.pt() * b.pt() * delta_r2(a, b);
  }
};

int main() try {
  const std::vector jets(3, example_jet());
  const sj::clusterer qjets{jade{}};
  for (const auto& result : qjets.summarise_batch(jets, {.trees = 256}, sj::cuda_device{})) {
    std::cout << result->volatility.value << '\n';
  }
} catch (const sj::device_error& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
