// Your own weight, with a bound and without.

#include <cmath>
#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

/// A Gaussian in d / d_min.
struct gaussian_weight {
  double width = 3;

  template <class Real>
  Real log_weight(const Real& d, const Real& d_min) const {
    const Real pull = (d / d_min - 1) / width;
    return -0.5 * pull * pull;
  }

  static bool falls() { return true; }
};

int main() {
  const sj::falling lorentzian([](const auto& x) { return 1 / (1 + x * x); });
  const auto thermal = [](double d, double d_min) { return std::exp((d_min - d) / 0.05); };

  const auto show = [](const char* name, const auto& weight) {
    const sj::clusterer qjets{sj::cambridge_aachen{}, weight};
    std::cout << name << ' ' << qjets.sample(example_jet()).volatility() << '\n';
  };
  show("Gaussian", gaussian_weight{});
  show("Lorentzian", lorentzian);
  show("thermal", thermal);
}
