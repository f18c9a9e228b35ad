#pragma once

#include <doctest/doctest.h>
#include <cmath>
#include <functional>
#include <stochjet/kinematics/projections.hpp>
#include <type_traits>
#include <vector>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace test {

/// A massive jet at negative rapidity and across φ = π, so that a mixed-up accessor shows.
inline jet typed_jet() { return random_jet({.size = 12, .y = -1.3, .phi = 3, .most_mass = 2}, 7); }

inline double eta_of(const stochjet::four_momentum& p) { return std::asinh(p.pz / p.pt()); }

/// Checks that this form of `typed_jet()` gives its trees, to the precision of the form.
template <class Range, class Projection = std::identity>
void check_same_trees(const Range& converted, double precision = 1e-9, Projection projection = {}) {
  const stochjet::sample_options options{.trees = 200, .jet_id = 1};
  const auto expected = ca_at(0.1).sample(typed_jet(), options);
  const auto seen = ca_at(0.1).sample(converted, options, projection);
  REQUIRE(expected.volatility() > 0.01);
  int differ = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const stochjet::four_momentum off = seen[i].momentum() + -1 * expected[i].momentum();
    differ += off.p() + std::abs(off.e) > precision * expected[i].momentum().e ? 1 : 0;
  }
  // Rounding the input can tip a draw.
  CHECK(differ <= 1);
}

/// The same for a vector of what `convert` makes of each particle.
template <class Convert, class Projection = std::identity>
void check_type(const Convert& convert, double precision = 1e-9, Projection projection = {}) {
  std::vector<std::invoke_result_t<Convert, stochjet::four_momentum>> converted;
  for (const stochjet::four_momentum& p : typed_jet()) converted.push_back(convert(p));
  check_same_trees(converted, precision, projection);
}

/// For a type that is made from (px, py, pz, E).
template <class T, class Projection = std::identity>
void check_cartesian(Projection projection = {}) {
  check_type([](const auto& p) { return T{p.px, p.py, p.pz, p.e}; }, 1e-9, projection);
}

template <class Column>
void check_float_columns() {
  Column pt;
  Column eta;
  Column phi;
  Column mass;
  for (const stochjet::four_momentum& p : typed_jet()) {
    pt.push_back(static_cast<float>(p.pt()));
    eta.push_back(static_cast<float>(eta_of(p)));
    phi.push_back(static_cast<float>(p.phi()));
    mass.push_back(static_cast<float>(p.mass()));
  }
  check_same_trees(stochjet::from_pt_eta_phi_m.columns(pt, eta, phi, mass), 1e-6);
  pt[3] = -1;
  CHECK_THROWS_WITH(stochjet::from_pt_eta_phi_m.columns(pt, eta, phi, mass),
                    "particle 3: pT = -1 is negative");
  phi.pop_back();
  CHECK_THROWS_WITH(stochjet::from_pt_eta_phi_m.columns(pt, eta, phi, mass),
                    "the columns have 12, 12, 11 and 12 entries");
}

}  // namespace test
