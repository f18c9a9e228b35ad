#include <doctest/doctest.h>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <stochjet/statistics/cut_scan.hpp>
#include <stochjet/statistics/pseudo_experiments.hpp>
#include "support/scale.hpp"

namespace sj = stochjet;
using doctest::Approx;

namespace {

/// Weights of 0 for a share of the jets and otherwise spread, with means that follow the weights.
std::vector<sj::weighted_jet> toy_sample(std::size_t size, double passing, std::uint32_t seed) {
  boost::random::mt19937 engine(seed);
  const auto uniform = [&engine] { return boost::random::uniform_01<double>()(engine); };
  std::vector<sj::weighted_jet> jets(size);
  for (auto& [weight, mean, volatility] : jets) {
    weight = uniform() < passing ? uniform() : 0;
    mean = weight == 0 ? 0 : 72 + 10 * weight + 6 * uniform();
    volatility = 0.1 * uniform();
  }
  return jets;
}

sj::cut_scan scan_of(std::span<const sj::weighted_jet> jets, std::uint64_t first_id = 0) {
  sj::cut_scan scan({0.05, 0.02}, {.replicas = 100});
  for (const sj::weighted_jet& jet : jets) scan.add(first_id++, jet);
  return scan;
}

}  // namespace

TEST_CASE("a jet counts by the share of its trees in the window, at their mean") {
  const std::vector<double> masses{60, 70, 84, 100};
  const sj::weighted_jet jet = sj::weigh(masses, {70, 90});
  CHECK(jet.weight == 0.5);
  CHECK(jet.mean == 77);
  CHECK(jet.volatility == sj::volatility(masses));
  CHECK(sj::weigh(masses, {0, 1}).mean == 0);
}

TEST_CASE("the closed forms of a sample that can be worked by hand") {
  sj::tally signal;
  sj::tally background;
  for (const sj::weighted_jet jet : {sj::weighted_jet{1, 78}, {0.5, 84}, {}}) signal.add(jet);
  for (const sj::weighted_jet jet : {sj::weighted_jet{0.5, 75}, {}}) background.add(jet);
  CHECK(sj::efficiency(signal) == 0.5);
  CHECK(*sj::significance(signal, background, 10, 8) == Approx(5));
  CHECK(*sj::mean_fluctuation(signal, 6) == Approx(std::sqrt(8.0 / 3 / 6) / 0.5));
  CHECK(!sj::significance(signal, {}));
  CHECK(!sj::mean_fluctuation({}));
}

TEST_CASE("pseudo-experiments of 1,000 jets agree with the closed forms") {
  const auto signal = toy_sample(500, 0.6, 1);
  const auto background = toy_sample(500, 0.2, 2);
  const auto results = sj::pseudo_experiments(
      signal, background,
      {.background_jets = 2000, .volatility_cut = 0.05, .experiments = test::scaled(3000)});
  const sj::tally s = scan_of(signal).passing(0.05).nominal;
  const sj::tally b = scan_of(background).passing(0.05).nominal;
  CHECK(results.empty == 0);
  CHECK(std::abs(results.significance->value - *sj::significance(s, b, 1000, 2000)) <
        4 * results.significance->error);
  CHECK(std::abs(results.mean_fluctuation->value - *sj::mean_fluctuation(s, 1000)) <
        4 * results.mean_fluctuation->error);
  CHECK(results.significance->error < 0.06 * results.significance->value);
}

TEST_CASE("empty pseudo-experiments are counted, and dropped from the mean") {
  const std::vector<sj::weighted_jet> jets{{1, 80}, {}, {}, {}};
  const auto results = sj::pseudo_experiments(jets, jets, {.signal_jets = 5, .background_jets = 5});
  CHECK(std::abs(static_cast<double>(results.empty) - 10'000 * std::exp(-1.25)) < 4 * 45);
  CHECK(results.mean_fluctuation->value == 0);
  CHECK_THROWS_WITH_AS(sj::pseudo_experiments({}, jets), doctest::Contains("signal has no jets"),
                       sj::input_error);
}

TEST_CASE("bootstrap errors are the spread over independent samples") {
  std::vector<double> gains;
  std::vector<double> errors;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const sj::cut_scan s = scan_of(toy_sample(150, 0.6, 2 * seed));
    const sj::cut_scan b = scan_of(toy_sample(150, 0.5, 2 * seed + 1), 1000);
    const auto gain =
        sj::significance_gain(s.passing(0.05), b.passing(0.05), s.passing(), b.passing());
    gains.push_back(gain->value);
    errors.push_back(gain->error);
  }
  const sj::estimate spread = sj::summarise(gains).rms;
  CHECK(std::abs(sj::summarise(errors).mean.value - spread.value) < 3 * spread.error);
}

TEST_CASE("an efficiency curve counts the jets at or below each cut") {
  const std::vector<sj::weighted_jet> jets{{1, 80, 0.02}, {0.5, 80, 0.03}, {0.5, 80, 1}, {}};
  const auto curve = scan_of(jets).efficiency_curve();
  REQUIRE(curve.size() == 3);
  CHECK(curve[0].cut == 0.02);
  CHECK(curve[0].efficiency.value == 0.25);
  CHECK(curve[1].efficiency.value == 0.375);
  CHECK(curve[2].efficiency.value == 0.5);
  CHECK_THROWS_AS(scan_of(jets).passing(0.03), sj::option_error);
  CHECK_THROWS_AS(sj::cut_scan().add(0, {.weight = 2}), sj::input_error);
}

TEST_CASE("the scans of two jobs add up to that of the whole sample") {
  const auto jets = toy_sample(60, 0.6, 1);
  sj::cut_scan merged = sj::cut_scan::from_state(scan_of(std::span(jets).subspan(25), 25).state());
  merged += scan_of(std::span(jets).first(25));
  CHECK(std::ranges::equal(merged.state(), scan_of(jets).state(),
                           [](double a, double b) { return a == Approx(b).epsilon(1e-12); }));
  CHECK_THROWS_AS(merged += sj::cut_scan(), sj::option_error);
}

TEST_CASE("a state of format version 1 opens, and a damaged one is refused") {
  std::vector<double> state{1, 2, 9,  1, 0.05,  // Version, replicas, seed, and one cut.
                            1, 1, 80, 1, 80,   6400, 2, 2,  160, 2,   160, 12800,
                            0, 0, 0,  0, 0,    0,    1, .5, 38,  .25, 19,  1444,
                            0, 0, 0,  0, 0,    0,    1, .5, 38,  .25, 19,  1444};
  const sj::cut_scan scan = sj::cut_scan::from_state(state);
  CHECK(scan.state() == state);
  CHECK(scan.passing(0.05).nominal == sj::tally{2, 1, 80, 1, 80, 6400});
  CHECK(scan.passing().replicas.at(1) == sj::tally{1, .5, 38, .25, 19, 1444});
  state.pop_back();
  CHECK_THROWS_WITH_AS(sj::cut_scan::from_state(state), doctest::Contains("length"),
                       sj::input_error);
}
