#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <stochjet/cluster/observables.hpp>
#include <stochjet/execution/threads.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;
namespace of = sj::observables;
using doctest::Approx;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

void check_sums(const sj::node& at, const test::jet& jet) {
  if (at.is_leaf()) {
    CHECK(at.momentum().px == jet.at(at.number()).px);
    return;
  }
  CHECK(at.harder().pt() >= at.softer().pt());
  CHECK(at.momentum() == at.harder().momentum() + at.softer().momentum());
  CHECK(at.multiplicity() == at.harder().multiplicity() + at.softer().multiplicity());
  check_sums(at.harder(), jet);
  check_sums(at.softer(), jet);
}

}  // namespace

TEST_CASE("a tree's nodes hold what survives pruning") {
  test::jet jet = test::bundled_sample("qcd14_particles").at(2);
  jet.insert(jet.begin(), {{}, jet[3]});  // One that is left out, and a duplicate.
  for (const sj::tree& tree :
       test::ca_at(0.1).sample(jet, {.trees = 20, .constituents = true, .nodes = true})) {
    CHECK(!tree.pruned().empty());
    CHECK(tree.root().constituents() == tree.kept());
    CHECK(tree.root().mass() == Approx(tree.mass()));
    check_sums(tree.root(), jet);
  }
}

TEST_CASE("the observables of a jet that can be worked by hand") {
  // All lie at φ = 0. Pruning drops the last; then the first two merge, and then the third.
  const test::jet jet{test::from_pt_y_phi_m(60, 0, 0), test::from_pt_y_phi_m(20, 0.04, 0),
                      test::from_pt_y_phi_m(40, 0.31, 0), test::from_pt_y_phi_m(1, -0.9, 0)};
  const sj::tree tree = test::ca_at(infinity).sample(jet, {.trees = 1, .nodes = true})[0];
  const auto near = [](double x) { return Approx(x).scale(0).epsilon(2e-3); };
  CHECK(of::pt(tree) == near(120));
  CHECK(of::multiplicity(tree) == 3);
  CHECK(of::z(tree) == near(1.0 / 3));
  CHECK(of::delta_r(tree) == near(0.3));
  CHECK(of::subjet_pt{2, 1}(tree) == near(80));
  CHECK(of::subjet_pt{3, 2}(tree) == near(40));
  CHECK(of::subjet_pt{4, 4}(tree) == 0);
  CHECK(of::tau{2}(tree) == near((60 * 0.01 + 20 * 0.03) / 120));
  CHECK(of::tau{3}(tree) == 0);
  CHECK(of::tau_ratio{2}(tree) == near(of::tau{2}(tree) / of::tau{1}(tree)));
  CHECK(of::lund_kt(tree) == near(12));
  CHECK(of::lund_delta(tree) == near(0.3));
  CHECK(sj::primary_lund(tree.root()).at(1).kt == near(0.8));
}

TEST_CASE("observables share the trees of the mass, and need not keep their nodes") {
  const test::jet jet = test::bundled_sample("w14_particles").at(0);
  const auto qjets = test::ca_at(0.1);
  const sj::sample_options options{.trees = 64, .observables = {of::mass, of::tau_ratio{}}};
  const sj::ensemble trees = qjets.sample(jet, options);
  CHECK(trees.values(0) == qjets.sample(jet, {.trees = 64}).masses());
  CHECK(sj::volatility(trees.values(1)) > 0);
  CHECK(trees.values(1) ==
        qjets.sample(jet, {.trees = 64, .nodes = true}).values_of(of::tau_ratio{}));
  CHECK(trees.values(1) ==
        qjets.sample_batch(std::vector<test::jet>{jet}, options, sj::threads{3}).at(0)->values(1));
  CHECK_THROWS_WITH_AS(trees[0].root(), doctest::Contains("nodes"), sj::option_error);
  CHECK_THROWS_WITH_AS(trees.values(2), doctest::Contains("observable 2"), sj::option_error);
}

TEST_CASE("a tree of thousands of constituents can be walked") {
  const test::jet jet = test::random_jet({.size = 3000}, 1);
  const sj::clusterer flat{sj::kt{}, sj::exponential_weight{0}, sj::no_veto{}};
  CHECK(flat.sample(jet, {.trees = 1, .nodes = true})[0].root().constituents().size() == 3000);
}

TEST_CASE("a bad observable is named") {
  const test::jet jet = test::random_jet({}, 1);
  const auto qjets = test::ca_at(0.1);
  const auto broken = [](const sj::tree& /*tree*/) { return std::nan(""); };
  CHECK_THROWS_WITH_AS(qjets.sample(jet, {.observables = {of::pt, broken}}),
                       doctest::Contains("observable 1 is nan"), sj::policy_error);
  CHECK_THROWS_AS(qjets.sample(jet, {.observables = {sj::observable()}}), sj::option_error);
  const sj::tree single = qjets.sample(test::jet{jet[0]}, {.nodes = true})[0];
  CHECK_THROWS_WITH_AS(single.root().harder(), doctest::Contains("a leaf"), sj::option_error);
}
