#include <doctest/doctest.h>
#include <boost/random/taus88.hpp>
#include <cmath>
#include <stochjet/stochjet.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

std::vector<std::vector<sj::step>> steps_of(const sj::ensemble& trees) {
  std::vector<std::vector<sj::step>> steps;
  for (const sj::tree& tree : trees) steps.push_back(tree.steps());
  return steps;
}

template <class Clusterer>
void check_widths(const Clusterer& qjets) {
  auto jets = test::bundled_sample("qcd14_particles");
  jets.resize(3);
  jets.push_back(test::bundled_sample("qcd7_cells").at(5));
  jets.push_back(test::random_jet({.size = 20, .radius = 3}, 1));
  jets.push_back(test::random_jet({.size = 20, .radius = 1e-4}, 1));
  jets.back().push_back(test::from_pt_y_phi_m(1000, 0.5, 0));
  for (const test::jet& jet : jets) {
    const auto at_width = [&](int width) {
      return steps_of(qjets.sample(jet, {.trees = 21, .steps = true, .max_simd_width = width}));
    };
    CHECK(at_width(8) == at_width(1));
    CHECK(at_width(16) == at_width(1));
  }
}

}  // namespace

TEST_CASE("every SIMD width grows the same trees") {
  MESSAGE("this processor's width is ", sj::simd_width());
  for (const double rigidity : {0.0, 0.01, 1.0, -0.001}) check_widths(test::ca_at(rigidity));
  check_widths(test::kt_at(0.1));
  auto impatient = test::ca_at(0.1);
  sj::detail::access::recipe_of(impatient).algorithm.switches.rejections = 0.05;
  check_widths(impatient);
}

TEST_CASE("every SIMD width grows the same trees with a user's policies and a Boost engine") {
  check_widths(sj::clusterer{[](const auto& a, const auto& b) {
                               return (a.e() * b.e() + 0.1 * a.pz() * b.pz()) * delta_r2(a, b);
                             },
                             sj::falling([](double x) { return 1 / std::sqrt(0.3 * x + 1); }),
                             sj::pruning{}, sj::keyed_engine<boost::random::taus88>{}});
}

TEST_CASE("more trees keep the earlier ones, and a job can be split anywhere") {
  const test::jet jet = test::bundled_sample("w14_particles").at(0);
  const test::ca_clusterer qjets;
  const auto all = qjets.sample(jet, {.trees = 50, .seed = 3}).masses();
  std::vector<double> pieces;
  for (const std::size_t count : {1U, 5U, 17U, 27U}) {
    const auto piece = qjets.sample(jet, {.trees = count, .seed = 3, .first_tree = pieces.size()});
    for (const double mass : piece.masses()) pieces.push_back(mass);
  }
  CHECK(pieces == all);
}

TEST_CASE("asking for steps, constituents or probabilities changes no tree") {
  const test::jet jet = test::bundled_sample("w7_cells").at(0);
  const test::ca_clusterer qjets;
  CHECK(
      qjets.sample(jet, {.steps = true, .constituents = true, .log_probability = true}).masses() ==
      qjets.sample(jet).masses());
}

TEST_CASE("the seed and the jet id each select other trees, and different jets get different ids") {
  test::jet jet = test::bundled_sample("w14_particles").at(0);
  const test::ca_clusterer qjets;
  const auto base = qjets.sample(jet, {.trees = 16});
  CHECK(qjets.sample(jet, {.trees = 16, .jet_id = base.jet_id()}).masses() == base.masses());
  CHECK(qjets.sample(jet, {.trees = 16, .seed = 1}).masses() != base.masses());
  CHECK(qjets.sample(jet, {.trees = 16, .jet_id = 1}).masses() != base.masses());
  jet[7].px = std::nextafter(jet[7].px, 0);
  CHECK(qjets.sample(jet, {.trees = 1}).jet_id() != base.jet_id());
}
