#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <stochjet/execution/threads.hpp>
#include "support/jets.hpp"
#include "support/scale.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

TEST_CASE("equal values do not settle until what is unseen could not matter") {
  const sj::stopping_rule rule{.cut = 0.05, .least_trees = 32, .reach = 0.5};
  const auto met = [&rule](std::size_t n) { return rule.is_met(std::vector(n, 80.0), {0, 100}); };
  // 0.5 √(3 / n) falls to 0.05 at n = 300.
  CHECK(!met(299));
  CHECK(met(301));
  CHECK(!sj::stopping_rule{.precision = 0.1}.is_met(std::vector(9999, 80.0), {0, 100}));
  CHECK(!sj::stopping_rule{.cut = 9, .least_trees = 32}.is_met(std::vector(31, 80.0), {0, 100}));
}

TEST_CASE("a stopped run has the first trees of a longer one, alone or in a batch") {
  const auto jets = test::bundled_sample("w7_cells");
  const auto qjets = test::ca_at(0.1);
  const sj::sample_options options{.trees = 3000, .until = {.precision = 0.2}};
  const auto batch = qjets.sample_batch(std::span(jets).first(6), options, sj::threads{3});
  std::size_t settled = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const sj::ensemble trees = qjets.sample(jets[i], options);
    CHECK(trees.masses() == qjets.sample(jets[i], {.trees = trees.size()}).masses());
    CHECK(trees.masses() == batch[i]->masses());
    CHECK((trees.settled() || trees.size() == 3000));
    settled += trees.size() < 3000 ? 1U : 0U;
  }
  CHECK(settled >= 3);
  CHECK(test::ca_at(std::numeric_limits<double>::infinity()).sample(jets[0], options).settled());
}

TEST_CASE("the goal is met when the rule says so, even where one kind of tree is rare") {
  // Walking every tree of this jet at rigidity 1 gives this volatility.
  constexpr double exact = 0.039444;
  const test::jet jet = test::awkward_case("plain");
  const auto qjets = test::ca_at(1);
  const std::size_t runs = 40 + test::scaled(160);
  std::size_t wrong_side = 0;
  std::size_t imprecise = 0;
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    const auto sided = qjets.sample(jet, {.trees = 9999, .seed = seed, .until = {.cut = 0.03}});
    const auto precise =
        qjets.sample(jet, {.trees = 9999, .seed = seed, .until = {.precision = 0.2}});
    CHECK((sided.settled() && precise.settled()));
    wrong_side += sided.volatility() <= 0.03 ? 1U : 0U;
    imprecise += std::abs(exact / precise.volatility() - 1) > 0.2 ? 1U : 0U;
  }
  CHECK(wrong_side <= runs / 20);
  CHECK(imprecise <= runs / 20);
}

TEST_CASE("a goal that makes no sense is refused") {
  CHECK_THROWS_WITH_AS(test::ca_at(1).sample(test::jet{}, {.until = {.precision = 0}}),
                       doctest::Contains("precision"), sj::option_error);
}
