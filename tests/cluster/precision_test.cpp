#include <doctest/doctest.h>
#include <cmath>
#include <map>
#include <string>
#include "support/paths.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

std::map<std::string, test::jet> nasty_jets() {
  std::map<std::string, test::jet> jets{
      {"pT from 1e-6 to 1e6", test::random_jet({.size = 40, .least_pt = 1e-6, .most_pt = 1e6}, 1)},
      {"rapidity to 10", test::random_jet({.size = 40, .radius = 10}, 2)},
      {"forward", test::random_jet({.size = 40, .y = -9.5}, 3)},
      {"heavy", test::random_jet({.size = 40, .most_mass = 1000}, 4)}};
  for (int i = 0; i < 40; ++i) {
    const double pt = std::pow(1.15, i * 7 % 40);
    const int row = i / 6;
    jets["lattice"].push_back(test::from_pt_y_phi_m(pt, 0.1 * row, 0.1 * (i % 6)));
    const int cluster = i / 8;
    jets["near-duplicates"].push_back(
        test::from_pt_y_phi_m(pt, 0.1 * cluster + 1e-4 * std::sin(i * i), 1e-4 * std::cos(3 * i)));
    jets["back to back"].push_back(
        test::from_pt_y_phi_m(pt, 0.2 * std::sin(i * i), 3.14159 * i + 0.1 * std::cos(3 * i)));
  }
  return jets;
}

/// Float and double draw from the same numbers, so most trees are the same in both, and the mean of
/// the paired differences shows a bias far below the statistical error of either alone.
template <class Clusterer>
void compare_precisions(const Clusterer& qjets, const test::jet& jet, double most_differing) {
  const sj::sample_options options{.trees = test::scaled(2000)};
  const auto rough = qjets.sample(jet, options).masses();
  const auto exact = test::sample_on({"in double", {}, true}, qjets, jet, options).masses();
  double shift = 0;
  double squares = 0;
  double differing = 0;
  for (std::size_t i = 0; i < options.trees; ++i) {
    shift += rough[i] - exact[i];
    squares += (rough[i] - exact[i]) * (rough[i] - exact[i]);
    differing += rough[i] == exact[i] ? 0 : 1;
  }
  CHECK(std::abs(shift) <= test::misfit_limit * std::sqrt(squares));
  CHECK(differing < most_differing * static_cast<double>(options.trees) + 3);
}

}  // namespace

TEST_CASE("float lanes and double give nasty jets the same masses") {
  for (const auto& [name, jet] : nasty_jets()) {
    const std::string kind = name;
    CAPTURE(kind);
    // Rounding decides which of a row's tied partners is its nearest, and so which proposals come.
    const double most = kind == "lattice" ? 1 : 0.03;
    for (const double rigidity : {0.01, 1.0}) compare_precisions(test::ca_at(rigidity), jet, most);
    compare_precisions(test::kt_at(0.1), jet, most);
  }
}
