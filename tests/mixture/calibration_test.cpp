#include <doctest/doctest.h>
#include <boost/random/normal_distribution.hpp>
#include <stochjet/mixture/calibration.hpp>
#include <stochjet/mixture/sampler.hpp>
#include "support/scale.hpp"

namespace sj = stochjet;

namespace {

auto normal_about(double mean) {
  return [mean](double x) { return std::exp(-(x - mean) * (x - mean) / 2); };
}

const std::vector pdfs{normal_about(0), normal_about(2)};

/// Twenty observations close together, whose centre follows the component's PDF.
std::vector<double> jet_of(std::size_t k, sj::xoshiro128pp& engine) {
  boost::random::normal_distribution<> normal;
  std::vector<double> xs(20, 2 * static_cast<double>(k) + 0.96 * normal(engine));
  for (double& x : xs) x += 0.28 * normal(engine);
  return xs;
}

auto calibrated_on(int events, sj::xoshiro128pp& engine) {
  sj::fraction_calibration calibration(pdfs);
  for (int i = 0; i < events; ++i) {
    for (const std::size_t k : {0U, 1U}) calibration.add(k, jet_of(k, engine));
  }
  return calibration;
}

std::vector<double> mixed_event(sj::xoshiro128pp& engine) {
  std::vector<double> xs;
  for (std::size_t j = 0; j < 20; ++j) {
    for (const double x : jet_of(j < 8 ? 1 : 0, engine)) xs.push_back(x);
  }
  return xs;
}

}  // namespace

TEST_CASE(
    "on clustered observations the calibrated error covers the truth, and the spread does not") {
  auto engine = sj::keyed_xoshiro{}({1});
  const auto calibration = calibrated_on(1000, engine);
  const sj::mixture_sampler sampler(pdfs);
  const std::size_t events = test::scaled(600);
  double by_error = 0;
  double by_spread = 0;
  for (std::size_t i = 0; i < events; ++i) {
    const auto fit =
        sampler.fit(mixed_event(engine), {.iterations = 100, .burn_in = 20, .chains = 1});
    const double miss = std::abs(fit.fraction(1) - 0.4);
    by_error += miss <= calibration.errors(fit, {.replicas = 40, .seed = i})[1] ? 1 : 0;
    by_spread += miss <= fit.spread(1) ? 1 : 0;
  }
  const auto n = static_cast<double>(events);
  CHECK(std::abs(by_error / n - 0.683) < 4 * 0.465 / std::sqrt(n));
  CHECK(by_spread / n < 0.5);
}

TEST_CASE("the error grows with the coverage, and labels shrink it") {
  auto engine = sj::keyed_xoshiro{}({2});
  const auto calibration = calibrated_on(200, engine);
  const sj::mixture_sampler sampler(pdfs, sj::em_update{});
  const auto xs = mixed_event(engine);
  const double error = calibration.errors(sampler.fit(xs))[1];
  CHECK(calibration.errors(sampler.fit(xs), {.coverage = 0.95})[1] > 1.4 * error);

  std::vector<int> labels(xs.size());
  std::fill_n(labels.begin(), 160, 1);
  CHECK(calibration.errors(sampler.fit(xs, {.labels = labels}))[1] == 0);
  std::fill_n(labels.begin() + 140, 50, sj::unlabelled);
  CHECK(calibration.errors(sampler.fit(xs, {.labels = labels}))[1] < 0.6 * error);
}

TEST_CASE("too few control events give no error at all") {
  auto engine = sj::keyed_xoshiro{}({3});
  const auto fit = sj::mixture_sampler(pdfs).fit(mixed_event(engine));
  for (const int events : {0, 20}) {
    const auto calibration = calibrated_on(events, engine);
    CHECK_FALSE(calibration.suffices_for(fit));
    CHECK_THROWS_AS(calibration.errors(fit), sj::input_error);
  }
}
