#include <doctest/doctest.h>
#include <fastjet/tools/Pruner.hh>
#include <limits>
#include "support/fastjet.hpp"
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class Clusterer>
void compare(const Clusterer& qjets, fastjet::JetAlgorithm algorithm) {
  const fastjet::Pruner pruner(algorithm, 0.1, 0.5);
  test::compare_on(test::jet_samples, [&](const test::jet& jet) {
    const fastjet::PseudoJet theirs = pruner(join(test::repaired(jet)));
    return test::verdict_on(
        qjets.sample(jet, {.trees = 1, .constituents = true})[0].kept() == test::indices_of(theirs),
        *theirs.validated_cs(), {algorithm, test::endless_radius});
  });
}

}  // namespace

TEST_CASE("infinite rigidity keeps what FastJet's Pruner keeps, near-ties apart") {
  compare(test::ca_at(infinity), fastjet::cambridge_algorithm);
  compare(test::kt_at(infinity), fastjet::kt_algorithm);
}

TEST_CASE("of tied pairs the one with the hardest pseudojet merges, however the jet is turned") {
  for (int turn = 0; turn < 50; ++turn) {
    const auto at = [turn](double pt, double y, double phi) {
      return test::from_pt_y_phi_m(pt, y + 0.07 * turn, phi + 0.13 * turn);
    };
    const test::jet jet{at(20, 0, 0), at(10, 0.1, 0), at(30, 0.1, 0.1), at(15, 0.2, 0.1)};
    const sj::tree tree = test::ca_at(infinity).sample(jet, {.trees = 1, .steps = true})[0];
    CHECK(tree.steps().front() == sj::step{2, 3, false});
  }
}

TEST_CASE("with a beam, of tied pairs the one whose softer member is hardest merges") {
  const auto at = [](double pt, double y) { return test::from_pt_y_phi_m(pt, y, 1); };
  const test::jet jet{at(100, 0), at(1, 0.1), at(20, 0.5), at(10, 0.6)};
  const sj::clusterer trimmer{sj::cambridge_aachen{}, sj::exponential_weight{infinity},
                              sj::trimming{}};
  CHECK(trimmer.sample(jet, {.trees = 1, .steps = true})[0].steps().front() ==
        sj::step{2, 3, false});
}

TEST_CASE("a huge finite rigidity gives the classical tree, whose probability is 1") {
  const test::jet jet = test::bundled_sample("qcd14_particles").at(1);
  const auto classical = test::ca_at(infinity).sample(jet, {.trees = 4, .log_probability = true});
  CHECK(classical[3].log_probability() == 0);
  for (const double rigidity : {1e6, 1e15, 1e300}) {
    CHECK(test::ca_at(rigidity).sample(jet, {.trees = 4}).masses() == classical.masses());
  }
}

TEST_CASE("rigidity −∞ always takes the farthest pair") {
  const test::jet jet{test::from_pt_y_phi_m(5, 0, 0), test::from_pt_y_phi_m(9, 0, 0.1),
                      test::from_pt_y_phi_m(7, 0, 0.3)};
  for (const sj::tree& tree : test::ca_at(-infinity).sample(jet, {.trees = 20, .steps = true})) {
    CHECK(tree.steps().front() == sj::step{2, 0, false});
  }
}
