// Your own distance, as a struct and as a lambda.

#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

/// Durham: 2 min(E²) (1 − cos θ), with the chord between the directions for 2 (1 − cos θ).
struct durham {
  template <class Real>
  Real operator()(const sj::particle<Real>& a, const sj::particle<Real>& b) const {
    const Real per_a = 1 / sj::sqrt(a.pt2() + a.pz() * a.pz());
    const Real per_b = 1 / sj::sqrt(b.pt2() + b.pz() * b.pz());
    const Real x = a.px() * per_a - b.px() * per_b;
    const Real y = a.py() * per_a - b.py() * per_b;
    const Real z = a.pz() * per_a - b.pz() * per_b;
    const Real softer = sj::min(a.e(), b.e());
    return softer * softer * (x * x + y * y + z * z);
  }
};

int main() {
  const auto jade = [](const auto& a, const auto& b) { return a.pt() * b.pt() * delta_r2(a, b); };

  std::cout << "Durham " << sj::clusterer{durham{}}.sample(example_jet()).volatility() << '\n';
  std::cout << "JADE   " << sj::clusterer{jade}.sample(example_jet()).volatility() << '\n';
}
