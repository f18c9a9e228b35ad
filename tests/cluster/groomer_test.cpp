#include <doctest/doctest.h>
#include <fastjet/tools/Filter.hh>
#include <limits>
#include <stochjet/cluster/observables.hpp>
#include "support/fastjet.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

constexpr sj::exponential_weight classical{std::numeric_limits<double>::infinity()};

template <class Distance>
void compare_trimming(fastjet::JetAlgorithm algorithm, const sj::trimming& trimmer) {
  const sj::clusterer qjets{Distance{}, classical, trimmer};
  const fastjet::JetDefinition subjets(algorithm, trimmer.radius);
  const fastjet::Filter filter(subjets, fastjet::SelectorPtFractionMin(trimmer.fraction));
  test::compare_on(test::jet_samples, [&](const test::jet& jet) {
    const auto particles = test::repaired(jet);
    const fastjet::ClusterSequence whole(particles,
                                         {fastjet::antikt_algorithm, test::endless_radius});
    return test::verdict_on(qjets.sample(jet, {.trees = 1, .constituents = true})[0].kept() ==
                                test::indices_of(filter(whole.inclusive_jets().at(0))),
                            fastjet::ClusterSequence(particles, subjets), subjets);
  });
}

/// A groomer of a user's: it keeps the softer half.
struct softer_half {
  static sj::node groom(const sj::node& root) { return root.is_leaf() ? root : root.softer(); }
};

template <class Groomer>
void check_on_random_trees(const Groomer& groomer) {
  const test::jet jet = test::bundled_sample("qcd14_particles").at(0);
  const sj::sample_options all{.trees = 40, .constituents = true, .nodes = true};
  const auto whole =
      sj::clusterer{sj::cambridge_aachen{}, sj::exponential_weight{}, sj::no_veto{}}.sample(jet,
                                                                                            all);
  const sj::clusterer qjets{sj::cambridge_aachen{}, sj::exponential_weight{}, groomer};
  const auto groomed = qjets.sample(jet, all);
  CHECK(groomed.volatility() > 0);
  CHECK(qjets.sample(jet, {.trees = 40}).masses() == groomed.masses());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const sj::node expected = groomer.groom(whole[i].root());
    CHECK(groomed[i].kept() == expected.constituents());
    CHECK(groomed[i].root().constituents() == expected.constituents());
    CHECK(groomed[i].kept().size() + groomed[i].pruned().size() == jet.size());
    CHECK(groomed[i].momentum().e == doctest::Approx(expected.momentum().e));
  }
}

}  // namespace

TEST_CASE("at infinite rigidity trimming keeps what FastJet's Filter keeps, near-ties apart") {
  compare_trimming<sj::kt>(fastjet::kt_algorithm, {.radius = 0.21, .fraction = 0.05});
  compare_trimming<sj::cambridge_aachen>(fastjet::cambridge_algorithm, {0.33, 0.02});
}

TEST_CASE("a groomer acts on the tree that would be drawn without it") {
  check_on_random_trees(sj::soft_drop{.z_cut = 0.1, .beta = 1, .radius = 0.8});
  check_on_random_trees(sj::modified_mass_drop{.z_cut = 0.05, .mu = 0.67});
  check_on_random_trees(softer_half{});
}

TEST_CASE("trimming keeps the hard jets of the interpretation that has the same number") {
  const test::jet jet = test::bundled_sample("qcd14_particles").at(0);
  sj::four_momentum total;
  for (const auto& p : jet) total += p;
  const sj::exponential_weight weight{0.5};
  const auto subjets =
      sj::event_clusterer{sj::kt{}, {0.2, 0.05 * total.pt()}, weight}.sample(jet, {.trees = 40});
  const auto trimmed = sj::clusterer{sj::kt{}, weight, sj::trimming{}}.sample(
      jet, {.trees = 40, .constituents = true, .nodes = true});
  CHECK(trimmed.volatility() > 0);
  for (std::size_t i = 0; i < trimmed.size(); ++i) {
    std::vector<std::size_t> expected;
    for (const sj::found_jet& each : subjets[i]) {
      expected.insert(expected.end(), each.constituents.begin(), each.constituents.end());
    }
    std::sort(expected.begin(), expected.end());
    CHECK(trimmed[i].kept() == expected);
    CHECK(trimmed[i].root().constituents() == expected);
  }
}

TEST_CASE("a jet that is trimmed away, or empty, has values of 0") {
  const sj::clusterer qjets{sj::kt{}, classical, sj::trimming{.radius = 0.1, .fraction = 0.9}};
  const sj::sample_options options{
      .trees = 2, .observables = {sj::observables::multiplicity, sj::observables::tau_ratio{}}};
  const test::jet two{test::from_pt_y_phi_m(10, 0, 0), test::from_pt_y_phi_m(11, 0.5, 0)};
  for (const test::jet& jet : {two, test::jet{}}) {
    const sj::tree tree = qjets.sample(jet, options)[1];
    CHECK(tree.momentum() == sj::four_momentum{});
    CHECK(tree.value(0) == 0);
    CHECK(tree.value(1) == 0);
  }
  const sj::clusterer dropping{sj::kt{}, classical, sj::soft_drop{}};
  CHECK(dropping.sample(test::jet{}, options)[0].value(0) == 0);
}

TEST_CASE("a groomer's parameters are checked") {
  CHECK_THROWS_WITH_AS((sj::clusterer{sj::kt{}, classical, sj::soft_drop{.z_cut = -1}}),
                       doctest::Contains("soft_drop: z_cut"), sj::option_error);
  CHECK_THROWS_WITH_AS((sj::clusterer{sj::kt{}, classical, sj::trimming{.radius = 0}}),
                       doctest::Contains("trimming: radius"), sj::option_error);
}
