#include <doctest/doctest.h>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>
#include <stochjet/stochjet.hpp>
#include "support/jets.hpp"

namespace sj = stochjet;

namespace {

using distance_function =
    std::function<double(const sj::particle<double>&, const sj::particle<double>&)>;

/// One type for many weights, so that the kernel is compiled once.
struct any_weight {
  std::function<double(double)> of_ratio;
  bool declared_to_fall = false;

  double operator()(double d, double d_min) const { return of_ratio(d / d_min); }
  bool falls() const { return declared_to_fall; }
};

const double nan_value = std::numeric_limits<double>::quiet_NaN();
const double infinity = std::numeric_limits<double>::infinity();

sj::ensemble sample_with(const any_weight& weight) {
  return sj::clusterer{sj::cambridge_aachen{}, weight}.sample(test::random_jet({.size = 20}, 1));
}

sj::ensemble sample_with(const distance_function& distance, double rigidity) {
  return sj::clusterer{distance, sj::exponential_weight{rigidity}}.sample(
      test::random_jet({.size = 20}, 1));
}

}  // namespace

TEST_CASE("a weight that is NaN, infinite, negative or all zero is an error") {
  for (const double bad : {nan_value, infinity, -1e-3}) {
    for (const bool falls : {false, true}) {
      CAPTURE(bad);
      CHECK_THROWS_AS(sample_with({[bad](double x) { return x > 5 ? bad : 1; }, falls}),
                      sj::policy_error);
    }
  }
  CHECK_THROWS_AS(sample_with({[](double /*x*/) { return 0.0; }, false}), sj::policy_error);
  CHECK_THROWS_AS(sample_with({[](double /*x*/) { return 0.0; }, true}), sj::policy_error);
}

TEST_CASE("a weight that is declared to fall, and rises, is an error") {
  CHECK_THROWS_AS(sample_with({[](double x) { return x * std::exp(-x / 10); }, true}),
                  sj::policy_error);
}

TEST_CASE(
    "a distance that is NaN, infinite or negative is an error, also when only merged pairs show "
    "it") {
  for (const double bad : {nan_value, infinity, -1.0}) {
    for (const double rigidity : {0.1, -0.1, infinity}) {
      for (const double least_mass : {-1.0, 1.0}) {
        INFO(bad, " at rigidity ", rigidity, " above mass ", least_mass);
        const auto distance = [=](const auto& a, const auto& b) {
          return a.mass() + b.mass() > least_mass ? bad : delta_r2(a, b);
        };
        CHECK_THROWS_AS(sample_with(distance, rigidity), sj::policy_error);
      }
    }
  }
}

TEST_CASE("a bad distance between two particles is an error that names them") {
  const auto at = [](double pt) { return test::from_pt_y_phi_m(pt, 0.01 * pt, 0); };
  for (const double bad : {nan_value, infinity, -1.0}) {
    const distance_function distance = [bad](const auto& a, const auto& b) {
      return std::abs(a.pt() - b.pt()) > 25 ? bad : delta_r2(a, b);
    };
    for (const double rigidity : {0.1, infinity}) {
      const sj::clusterer qjets{distance, sj::exponential_weight{rigidity}};
      const auto result =
          qjets.sample_batch(std::vector(1, test::jet{at(40), at(30), at(20), at(10)}));
      CHECK(result[0].cause().starts_with("particles 0 and 3: the distance is"));
    }
  }
}

TEST_CASE("a distance that is not symmetric is an error") {
  const auto lopsided = [](const auto& a, const auto& b) { return a.pt() * delta_r2(a, b); };
  CHECK_THROWS_AS(sample_with(lopsided, 0.1), sj::policy_error);
}

TEST_CASE("a distance for lanes that turns NaN after a merge is an error") {
  const sj::clusterer qjets{[](const auto& a, const auto& b) {
    return delta_r2(a, b) * sj::sqrt(250 - sj::max(a.pt(), b.pt()));
  }};
  CHECK_THROWS_AS(qjets.sample(test::random_jet({.size = 30}, 1)), sj::policy_error);
}

TEST_CASE("a policy's own exception reaches the caller, and fails only its jet on threads") {
  const any_weight picky{
      [](double x) { return x > 1e6 ? throw std::range_error("too far") : 1 / x; }};
  std::vector jets(3, test::random_jet({}, 1));
  jets[1].push_back(test::from_pt_y_phi_m(1, 0, 1));
  jets[1].push_back(test::from_pt_y_phi_m(1, 1e-4, 1));
  const auto results =
      sj::clusterer{sj::cambridge_aachen{}, picky}.sample_batch(jets, {}, sj::threads{3});
  CHECK(results[0]->masses() == results[2]->masses());
  CHECK(results[1].cause() == "too far");
  CHECK_THROWS_AS(results[1].value(), std::range_error);
}

TEST_CASE("the concepts turn away policies of the wrong shape") {
  const auto one_argument = [](double x) { return x; };
  CHECK_FALSE(sj::distance_policy<decltype(one_argument)>);
  CHECK_FALSE(sj::weight_policy<decltype(one_argument)>);
  CHECK_FALSE(sj::veto_policy<decltype(one_argument)>);
  CHECK_FALSE(sj::rng_policy<sj::xoshiro128pp>);
  CHECK(sj::lane_distance<sj::kt>);
  CHECK_FALSE(sj::lane_distance<distance_function>);
}
