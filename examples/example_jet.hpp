#pragma once

#include <stochjet/stochjet.hpp>
#include <vector>

/// Two hard prongs and three soft particles, in GeV.
inline std::vector<stochjet::four_momentum> example_jet() {
  using stochjet::from_pt_eta_phi_m;
  return {from_pt_eta_phi_m(300, 0.0, 1.0, 0), from_pt_eta_phi_m(200, 0.05, 1.3, 0),
          from_pt_eta_phi_m(25, 0.1, 0.85, 0), from_pt_eta_phi_m(15, -0.3, 1.4, 0),
          from_pt_eta_phi_m(10, 0.3, 1.1, 0)};
}
