#include <doctest/doctest.h>
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

using transformation = std::function<sj::four_momentum(const sj::four_momentum&)>;

test::jet jet_for(std::uint32_t seed) {
  return test::random_jet({.size = 3 + seed * 7 % 40,
                           .y = 0.3 * seed - 3,
                           .phi = 0.7 * seed,
                           .radius = 0.8,
                           .least_pt = 0.3,
                           .most_mass = seed % 2 == 0 ? 0.0 : 1.0},
                          seed);
}

/// With the same random numbers, nearly every tree must keep the same constituents. Rounding may
/// tip a few decisions.
void check_invariant(const transformation& transform) {
  const sj::sample_options options{.trees = 32, .jet_id = 1, .constituents = true};
  int same = 0;
  int all = 0;
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const test::jet jet = jet_for(seed);
    test::jet moved(jet.size());
    std::transform(jet.begin(), jet.end(), moved.begin(), transform);
    const auto compare = [&](const auto& qjets) {
      const auto before = qjets.sample(jet, options);
      const auto after = qjets.sample(moved, options);
      for (std::size_t t = 0; t < options.trees; ++t, ++all) {
        same += before[t].kept() == after[t].kept() ? 1 : 0;
      }
    };
    compare(test::ca_at(0.1));
    compare(test::kt_at(0.01));
    compare(test::ca_at(std::numeric_limits<double>::infinity()));
  }
  CHECK(same >= 0.995 * all);
}

}  // namespace

TEST_CASE("a rotation about the beam changes nothing") {
  check_invariant([](const sj::four_momentum& p) {
    const double c = std::cos(2.5);
    const double s = std::sin(2.5);
    return sj::four_momentum{c * p.px - s * p.py, s * p.px + c * p.py, p.pz, p.e};
  });
}

TEST_CASE("a boost along the beam changes nothing") {
  check_invariant([](const sj::four_momentum& p) {
    const double c = std::cosh(3);
    const double s = std::sinh(3);
    return sj::four_momentum{p.px, p.py, c * p.pz + s * p.e, s * p.pz + c * p.e};
  });
}

TEST_CASE("the unit changes nothing, be it MeV, eV or joules") {
  for (const double unit : {1e3, 1e9, 1.6e-10, 1e-60, 1e60}) {
    CAPTURE(unit);
    check_invariant([unit](const sj::four_momentum& p) { return unit * p; });
  }
}

TEST_CASE("the order of the input changes no bit") {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    test::jet jet = jet_for(seed);
    const auto masses = test::ca_at(0.1).sample(jet, {.trees = 32}).masses();
    std::shuffle(jet.begin(), jet.end(), std::mt19937(seed));
    CHECK(test::ca_at(0.1).sample(jet, {.trees = 32}).masses() == masses);
  }
}

TEST_CASE("without a veto every tree has the jet's momentum") {
  const sj::clusterer qjets{sj::kt{}, sj::exponential_weight{}, sj::no_veto{}};
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    const test::jet jet = jet_for(seed);
    const auto total = std::accumulate(jet.begin(), jet.end(), sj::four_momentum{});
    for (const sj::tree& tree : qjets.sample(jet, {.trees = 8})) {
      const sj::four_momentum difference = tree.momentum() + -1 * total;
      CHECK(difference.p() + std::abs(difference.e) < 1e-13 * total.e);
    }
  }
}

TEST_CASE("steps, constituents and momentum describe one tree, by indices into the user's range") {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    test::jet jet = jet_for(seed);
    jet.insert(jet.begin() + 1, {sj::four_momentum{}, 0.5 * jet.back()});
    for (const sj::tree& tree :
         test::ca_at(0.1).sample(jet, {.trees = 8, .steps = true, .constituents = true})) {
      test::jet nodes = jet;
      for (const auto& [harder, softer, pruned] : tree.steps()) {
        CHECK(nodes.at(harder).pt() >= nodes.at(softer).pt());
        nodes.push_back(pruned ? nodes.at(harder) : nodes.at(harder) + nodes.at(softer));
      }
      double energy = 0;
      for (const std::size_t i : tree.kept()) energy += jet.at(i).e;
      CHECK(tree.momentum().e == doctest::Approx(nodes.back().e).epsilon(1e-12));
      CHECK(tree.momentum().e == doctest::Approx(energy).epsilon(1e-12));
      CHECK(tree.steps().size() == jet.size() - 2);
      CHECK(tree.kept().size() + tree.pruned().size() == jet.size() - 1);
    }
  }
}
