// Your own particle type, through a traits specialisation or a projection.

#include <array>
#include <iostream>
#include <stochjet/stochjet.hpp>
#include <vector>

namespace sj = stochjet;

struct tower {
  float et, eta, phi;
};

template <>
struct sj::four_vector_traits<tower> {
  static four_momentum read(const tower& t) { return from_pt_eta_phi_m(t.et, t.eta, t.phi, 0); }
};

int main() {
  const sj::clusterer qjets;
  const std::vector<tower> towers{{300, 0, 1}, {200, 0.05F, 1.3F}, {25, 0.1F, 0.85F}};
  std::cout << qjets.sample(towers).mass_summary().mean.value << '\n';

  const std::vector<std::array<double, 4>> rows{{300, 0, 1, 0}, {200, 0.05, 1.3, 0.14}};
  const sj::ensemble trees = qjets.sample(rows, {}, sj::from_pt_eta_phi_m);

  std::cout << trees.mass_summary().mean.value << '\n';
}
