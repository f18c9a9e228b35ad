#include <doctest/doctest.h>
#include "support/paths.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

TEST_CASE("Cambridge/Aachen trees have the enumerated frequencies at any rigidity") {
  for (const double rigidity : {0.0, 1e-3, 0.1, 1.0, 10.0, -0.1}) {
    CAPTURE(rigidity);
    test::check_exact(test::ca_at(rigidity), {.log_weight = test::exponential(rigidity)});
  }
}

TEST_CASE("kT trees have the enumerated frequencies") {
  for (const double rigidity : {0.01, 0.3}) {
    CAPTURE(rigidity);
    test::check_exact(test::kt_at(rigidity), {test::pt_powers(2, 0), test::exponential(rigidity)});
  }
}

TEST_CASE("pruning takes D_cut as a factor or as a fixed value") {
  test::check_exact(test::ca_clusterer({}, {}, {.z_cut = 0.25, .d_cut_factor = 0.5}),
                    {.veto = test::pruning(0.25, 0.5)});
  test::check_exact(test::ca_clusterer({}, {}, {.z_cut = 0.2, .fixed_d_cut = 0.3}),
                    {.veto = test::pruning(0.2, 1, 0.3)});
}

TEST_CASE("a jet that fills the whole azimuth is exact") {
  test::check_exact(test::ca_clusterer({}, {}, {.fixed_d_cut = 1.5}),
                    test::random_jet({.size = 6, .radius = 3.1, .most_mass = 20}, 4),
                    {.veto = test::pruning(0.1, 1, 1.5)});
}

TEST_CASE("generalised kT and the authors' distance are exact, and so is no veto") {
  const auto never = [](const auto&... /*pair*/) { return false; };
  for (const double p : {-1.0, 0.25}) {
    CAPTURE(p);
    const auto distance = p < 0 ? test::pt_powers(0, 2 * p) : test::pt_powers(2 * p, 0);
    test::check_exact(sj::clusterer{sj::generalised_kt{p}, sj::exponential_weight{}, sj::no_veto{}},
                      {.distance = distance, .veto = never});
  }
  test::check_exact(sj::clusterer{sj::pt_powers{.softer = 1, .harder = -0.7}},
                    {.distance = test::pt_powers(1, -0.7)});
}

TEST_CASE("a power law is exact for any exponent") {
  for (const double exponent : {0.3, 1.0, 1.5, 4.0, -1.0}) {
    CAPTURE(exponent);
    const sj::clusterer qjets{sj::cambridge_aachen{}, sj::power_law_weight{exponent}};
    const test::model rules{.log_weight = test::power_law(exponent)};
    test::check_exact(qjets, rules);

    const test::jet large = test::random_jet({.size = 25}, 5);
    const auto trees = qjets.sample(large, {.trees = test::scaled(300), .steps = true});
    CHECK(test::stepwise_misfit(trees, large, rules) < test::misfit_limit);
  }
}

TEST_CASE("the comparisons notice a rigidity that is slightly wrong") {
  const test::jet small = test::random_jet({.size = 5}, 2);
  const auto trees = test::ca_at(0.11).sample(small, {.trees = 40'000, .steps = true});
  CHECK(test::misfit(trees, test::enumerate(small, {})) > test::misfit_limit);

  const test::jet large = test::random_jet({.size = 15}, 2);
  const auto more = test::ca_at(0.125).sample(large, {.trees = 400, .steps = true});
  CHECK(test::stepwise_misfit(more, large, {}) > test::misfit_limit);
}

TEST_CASE("a tree's log probability is the enumeration's") {
  const test::jet jet = test::random_jet({.size = 6}, 6);
  for (const double rigidity : {0.0, 0.1, -0.5}) {
    const auto expected =
        test::enumerate(jet, {test::pt_powers(2, 0), test::exponential(rigidity)});
    for (const sj::tree& tree :
         test::kt_at(rigidity).sample(jet, {.trees = 50, .steps = true, .log_probability = true})) {
      CHECK(std::exp(tree.log_probability()) ==
            doctest::Approx(expected.at(test::code_of(tree.steps())).probability).scale(0));
    }
  }
}
