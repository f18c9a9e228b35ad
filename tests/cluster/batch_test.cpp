#include <doctest/doctest.h>
#include <algorithm>
#include <stochjet/stochjet.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

TEST_CASE("a batch on any number of threads gives each jet's own result") {
  auto jets = test::bundled_sample("qcd7_cells");
  jets.resize(20);
  jets.insert(jets.begin() + 3, {test::random_jet({.size = 100}, 1), {}});
  const test::ca_clusterer qjets;
  const sj::sample_options options{.trees = 70, .seed = 5, .first_tree = 3};
  std::vector<std::vector<double>> alone;
  alone.reserve(jets.size());
  for (const test::jet& jet : jets) alone.push_back(qjets.sample(jet, options).masses());

  for (const std::size_t count : {1U, 2U, 7U}) {
    const auto results = qjets.sample_batch(jets, options, sj::threads{count});
    REQUIRE(results.size() == jets.size());
    for (std::size_t i = 0; i < jets.size(); ++i) CHECK(results[i]->masses() == alone[i]);
  }
  CHECK(qjets.sample_batch(std::vector<test::jet>{}, options, sj::threads{2}).empty());
}

TEST_CASE("a batch of summaries on threads gives those of the ensembles") {
  const std::vector jets{test::random_jet({.size = 60}, 1), test::awkward_case("infinite_momentum"),
                         test::awkward_case("plain")};
  const test::ca_clusterer qjets;
  for (const sj::sample_options& options :
       {sj::sample_options{.trees = 100}, {.trees = 500, .until = {.precision = 0.3}}}) {
    const auto results = qjets.summarise_batch(jets, options, sj::threads{3});
    CHECK(*results[0] == qjets.sample(jets[0], options).mass_summary());
    CHECK_THROWS_AS(results[1].value(), sj::input_error);
    CHECK(*results[2] == qjets.sample(jets[2], options).mass_summary());
  }
}

TEST_CASE("a batch on threads takes one id for each jet") {
  const std::vector jets(2, test::awkward_case("plain"));
  const std::vector<std::uint64_t> ids{40, 41};
  const test::ca_clusterer qjets;
  const auto results = qjets.sample_batch(jets, {.jet_ids = ids}, sj::threads{2});
  CHECK(results[1]->masses() == qjets.sample(jets[1], {.jet_id = 41}).masses());
  CHECK(results[1]->masses() != results[0]->masses());
}

TEST_CASE("a bad jet on threads does not cost the others their results") {
  const std::vector jets{test::awkward_case("plain"), test::awkward_case("infinite_momentum"),
                         test::jet(sj::max_constituents + 1), test::awkward_case("plain")};
  const auto results = test::ca_clusterer().sample_batch(jets, {}, sj::threads{2});
  CHECK(results[0]);
  CHECK_FALSE(results[1]);
  CHECK_FALSE(results[2]);
  CHECK(results[3]->volatility() > 0);
  CHECK(results[1].cause() == "particle 5: px = inf is not finite");
  CHECK_THROWS_WITH_AS(results[2].value(), "jet 2: more than the limit of 20000 constituents",
                       sj::input_error);
}

TEST_CASE("one large jet among small ones is split between the threads") {
  std::vector<std::size_t> sizes(100, 20);
  sizes[50] = 3000;
  const auto shares = sj::detail::plan_portions(sizes, 256, 4, true);
  double total = 0;
  std::vector<std::size_t> trees(sizes.size());
  for (const auto& share : shares) {
    total += share.cost;
    trees[share.jet] += share.count;
  }
  CHECK(shares.front().jet == 50);
  CHECK(shares.front().cost < total / 12);
  CHECK(trees == std::vector<std::size_t>(sizes.size(), 256));
}
