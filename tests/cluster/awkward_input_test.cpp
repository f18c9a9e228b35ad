#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <numbers>
#include <range/v3/view/repeat.hpp>
#include "support/paths.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Checks the sampled values within their errors, and, to the digits given, those that the
/// enumeration finds for the particles that the library starts from.
template <class Clusterer>
void check_values(const Clusterer& qjets, const test::model& rules, const test::jet& jet,
                  double mean, double volatility) {
  const sj::summary sampled = qjets.sample(jet, {.trees = test::scaled(200'000)}).mass_summary();
  CHECK(std::abs(sampled.mean.value - mean) <= 4 * sampled.mean.error + 1e-4);
  CHECK(std::abs(sampled.volatility.value - volatility) <= 4 * sampled.volatility.error);

  test::jet leaves;
  for (const auto& leaf : sj::detail::find_leaves(jet).leaves) leaves.push_back(leaf.momentum);
  double first = 0;
  double second = 0;
  for (const auto& [code, tree] : test::enumerate(leaves, rules)) {
    first += tree.probability * tree.mass;
    second += tree.probability * tree.mass * tree.mass;
  }
  CHECK(std::abs(first - mean) < 2e-4);
  CHECK(std::abs(std::sqrt(std::max(0.0, second - first * first)) / first - volatility) < 2e-6);
}

}  // namespace

TEST_CASE("each awkward case has its exact value, or is refused") {
  const auto rows = test::read_csv("cases/expected.csv");
  CHECK(rows.size() == 12);
  for (const auto& row : rows) {
    INFO(row.at("case"));
    const test::jet jet = test::awkward_case(row.at("case"));
    if (row.at("mean_mass") == "error") {
      CHECK_THROWS_AS(test::ca_at(0.1).sample(jet), sj::input_error);
    } else {
      check_values(test::ca_at(0.1), {}, jet, std::stod(row.at("mean_mass")),
                   std::stod(row.at("volatility")));
    }
  }
}

TEST_CASE("the plain case has its exact value at other rigidities and with kT") {
  const test::jet jet = test::awkward_case("plain");
  check_values(test::ca_at(0), {.log_weight = test::exponential(0)}, jet, 81.7151, 0.093975);
  check_values(test::ca_at(1), {.log_weight = test::exponential(1)}, jet, 75.0692, 0.039444);
  check_values(test::ca_at(infinity), {.log_weight = test::exponential(1e9)}, jet, 74.2270, 0);
  check_values(test::ca_at(-0.1), {.log_weight = test::exponential(-0.1)}, jet, 84.9748, 0.095814);
  check_values(test::kt_at(0.1), {.distance = test::pt_powers(2, 0)}, jet, 81.6034, 0.086347);
}

TEST_CASE("particles that are left out are counted, and change no bit of the result") {
  const auto plain = test::ca_at(0.1).sample(test::awkward_case("plain")).masses();
  const auto check = [&plain](const char* name, const sj::left_out_counts& counts) {
    const auto trees = test::ca_at(0.1).sample(test::awkward_case(name));
    CHECK(trees.masses() == plain);
    CHECK(trees.constituents() == 5);
    CHECK(trees.left_out() == counts);
  };
  check("null_vectors", {.null_vectors = 2});
  check("along_the_beam", {.along_beam = 1});
  check("ghosts", {.ghosts = test::awkward_case("ghosts").size() - 5});
}

TEST_CASE("coincident particles merge first at any rigidity, across φ = π and in chains") {
  test::jet jet = test::random_jet({.size = 3, .phi = 3}, 1);
  for (const double offset : {-4e-7, 4e-7, 12e-7}) {
    jet.push_back(
        test::from_pt_y_phi_m(1 + 1e6 * std::abs(offset), 0.2, std::numbers::pi + offset));
  }
  for (const double rigidity : {-1.0, 0.0, 0.1, infinity}) {
    for (const sj::tree& tree : test::ca_at(rigidity).sample(jet, {.trees = 20, .steps = true})) {
      REQUIRE(tree.steps().size() == 5);
      CHECK(tree.steps()[0].harder == 5);
      CHECK(tree.steps()[1].harder == 6);
      CHECK(tree.steps()[0].softer + tree.steps()[1].softer == 3 + 4);
    }
  }
}

TEST_CASE("an empty jet has zero momentum and zero statistics") {
  for (const test::jet& jet : {test::jet{}, test::jet{{}, {0, 0, 5, 5}}}) {
    const auto trees = test::ca_at(0.1).sample(
        jet, {.trees = 3, .steps = true, .constituents = true, .log_probability = true});
    REQUIRE(trees.size() == 3);
    CHECK(trees.constituents() == 0);
    CHECK(trees.mass_summary() == sj::summary{});
    CHECK(trees[2].momentum() == sj::four_momentum{});
    CHECK(trees[2].steps().empty());
    CHECK(trees[2].kept().empty());
    CHECK(trees[2].log_probability() == 0);
  }
}

TEST_CASE("one particle, copies of it, and identical trees have volatility 0") {
  const sj::four_momentum heavy = test::from_pt_y_phi_m(100, 1, 2, 5);
  CHECK(test::ca_at(0.1).sample(test::jet{heavy}).mass_summary().mean.value == doctest::Approx(5));
  CHECK(test::ca_at(0.1).sample(test::jet{heavy}).volatility() == 0);
  CHECK(test::ca_at(0.1).sample(test::jet(50, heavy)).volatility() == 0);
  CHECK(test::ca_at(0.1).sample(test::jet{{3, 4, 0, 4.999999}}).masses()[0] == 0);
  const test::ca_clusterer keep_all({}, {}, {.z_cut = 0});
  CHECK(keep_all.sample(test::random_jet({.size = 30}, 1)).volatility() == 0);
}

TEST_CASE("a jet with no net pT is not pruned, and has no NaN") {
  const test::jet jet{{10, 0, 0, 10}, {-10, 0, 0, 10}, {0, 0.5, 0, 0.5}, {0, -0.5, 0, 0.5}};
  for (const double rigidity : {0.0, 0.1, infinity}) {
    CHECK(test::ca_at(rigidity).sample(jet).masses() == std::vector<double>(256, 21));
    CHECK(test::kt_at(rigidity).sample(jet).masses() == std::vector<double>(256, 21));
  }
}

TEST_CASE("an error names the jet, the particle and the cause") {
  CHECK_THROWS_WITH_AS(test::ca_at(0.1).sample(test::awkward_case("nan_energy"), {.jet_id = 17}),
                       "jet 17, particle 5: E = nan is not finite", sj::input_error);
}

TEST_CASE("a jet past a limit is refused, even an endless one") {
  CHECK_THROWS_WITH_AS(
      test::ca_at(0.1).sample(ranges::views::repeat(sj::four_momentum{1, 0, 0, 1})),
      "more than the limit of 20000 constituents", sj::input_error);
  const test::jet jet = test::random_jet({.size = sj::max_constituents_cubic + 1}, 1);
  CHECK_THROWS_AS(test::ca_at(-0.1).sample(jet), sj::input_error);
  CHECK_THROWS_AS(test::ca_at(0.1).sample(jet, {.log_probability = true}), sj::input_error);
  CHECK_THROWS_AS(test::ca_at(0.1).sample(jet, {.trees = 1'000'000, .steps = true}),
                  sj::input_error);
}

TEST_CASE("options that make no sense are errors") {
  const double nan = std::nan("");
  const test::jet jet = test::awkward_case("plain");
  const std::vector<std::uint64_t> ids{1, 2};
  const test::ca_clusterer qjets;
  CHECK_THROWS_AS(test::ca_at(nan), sj::option_error);
  CHECK_THROWS_AS(sj::clusterer{sj::generalised_kt{nan}}, sj::option_error);
  CHECK_THROWS_AS(sj::clusterer(sj::pt_powers{0, infinity}), sj::option_error);
  CHECK_THROWS_AS(sj::clusterer(sj::kt{}, sj::power_law_weight{nan}), sj::option_error);
  for (const sj::pruning& veto :
       {sj::pruning{.z_cut = -0.1}, sj::pruning{.z_cut = 10}, sj::pruning{.d_cut_factor = nan},
        sj::pruning{.fixed_d_cut = -1}, sj::pruning{.d_cut_factor = 2, .fixed_d_cut = 1}}) {
    CHECK_THROWS_AS(test::ca_clusterer({}, {}, veto), sj::option_error);
  }
  CHECK_THROWS_AS(qjets.sample(jet, {.trees = 0}), sj::option_error);
  CHECK_THROWS_AS(qjets.sample(jet, {.trees = sj::max_trees + 1}), sj::option_error);
  CHECK_THROWS_AS(qjets.sample(jet, {.max_simd_width = 0}), sj::option_error);
  CHECK_THROWS_AS(qjets.sample(jet, {.jet_ids = ids}), sj::option_error);
  CHECK_THROWS_AS(qjets.sample_batch(std::vector{jet, jet}, {.jet_id = 1}), sj::option_error);
  CHECK_THROWS_AS(qjets.sample_batch(std::vector(3, jet), {.jet_ids = ids}), sj::option_error);
  CHECK_THROWS_AS(qjets.sample(jet).window_fraction({90, 70}), sj::option_error);
  CHECK_THROWS_WITH(qjets.sample(jet)[0].steps(), "not recorded; sample with {.steps = true}");
}
