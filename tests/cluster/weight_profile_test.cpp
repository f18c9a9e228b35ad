#include <doctest/doctest.h>
#include <cmath>
#include <stochjet/cluster/detail/envelope.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/cluster/weight.hpp>

namespace sj = stochjet;

namespace {

struct fit {
  double excess = 0;      ///< The largest weight / envelope.
  double sum_excess = 0;  ///< The largest envelope / bound on a row's sum.
  double acceptance = 0;  ///< For pairs spread evenly in ln d.
};

/// As the kernel computes them.
template <class Real, class Weight>
fit fit_in(const Weight& weight) {
  const auto profile = sj::detail::profile_of(weight);
  const auto value = [&weight](double x) {
    const double given = sj::detail::weight_as_given(weight, x, 1.0);
    return sj::detail::logarithmic<Weight> ? std::exp(given) : given;
  };
  const Real d_min = 0.0123;
  const sj::detail::closeness<Real> u(0.001, profile.moments.power);
  const sj::detail::pair_envelope<Real> envelope(profile.shape, d_min);
  const sj::detail::sum_envelope<Real> of_row(profile.moments, d_min, u(d_min));
  fit found;
  double weights = 0;
  double envelopes = 0;
  for (int i = 0; i < 4500; ++i) {
    const Real d = d_min * std::exp(1e-6 * i * i);
    const double relative = value(double{d[0]} / d_min[0]) / value(1);
    const double above = envelope(d)[0];
    found.excess = std::max(found.excess, relative / above);
    const double bound = of_row(d, 1, u(d), u(d) * u(d))[0];
    if (above > 1e-17) found.sum_excess = std::max(found.sum_excess, above / bound);
    weights += i * relative;
    envelopes += i * above;
  }
  found.acceptance = weights / envelopes;
  return found;
}

template <class Weight>
void check_fit(const Weight& weight, double least_acceptance) {
  for (const fit& found :
       {fit_in<sj::lanes<float, 1>>(weight), fit_in<sj::lanes<double, 1>>(weight)}) {
    CHECK(found.excess <= 1);
    CHECK(found.sum_excess <= 1);
    CHECK(found.acceptance > least_acceptance);
  }
}

}  // namespace

TEST_CASE("the envelope lies just above every falling weight, and a row's bound above that") {
  for (const double rigidity : {1e-30, 1e-6, 0.01, 0.1, 1.0, 7.0, 900.0}) {
    CAPTURE(rigidity);
    check_fit(sj::exponential_weight{rigidity}, 0.9);
  }
  for (const double exponent : {0.01, 0.5, 0.97, 0.9999, 1.0, 1.7, 2.0, 6.0, 60.0}) {
    CAPTURE(exponent);
    check_fit(sj::power_law_weight{exponent}, 0.5);
  }
  check_fit(sj::falling([](double x) { return x < 5 ? 2.0 : 0.0; }), 0.9);
  check_fit(sj::falling([](double x) { return 1 / std::ceil(x / 3); }), 0.5);
  check_fit(sj::falling([](double x) { return 1 / (1 + std::log(x)); }), 0.1);
  check_fit(sj::falling([](double x) { return (1 + x * x) * std::exp(-x); }), 0.7);
  check_fit(sj::falling([](double x) { return std::exp(-0.01 * x * x); }), 0.7);
  check_fit(sj::falling([](double x) { return std::exp(-std::sqrt(x)); }), 0.5);
}

TEST_CASE("each weight gets the cheapest exact method") {
  using sj::detail::sampling;
  const auto method = [](const auto& weight) { return sj::detail::profile_of(weight).method; };
  CHECK(method(sj::exponential_weight{0}) == sampling::uniform);
  CHECK(method(sj::exponential_weight{0.1}) == sampling::rejection);
  CHECK(method(sj::exponential_weight{-0.1}) == sampling::all_pairs);
  CHECK(method(sj::exponential_weight{sj::detail::infinity}) == sampling::classical);
  CHECK(method(sj::power_law_weight{0.2}) == sampling::rejection);
  CHECK(method([](double d, double d_min) { return d_min / d; }) == sampling::all_pairs);
}

TEST_CASE("a falling weight that loses its digits in float runs in double") {
  const sj::falling cancelling([](const auto& x) { return (1e5 + 1 / x) - 1e5; });
  const sj::falling plain([](const auto& x) { return 1 / x; });
  CHECK(sj::detail::profile_of(cancelling).steepness == sj::detail::infinity);
  CHECK(sj::detail::profile_of(plain).steepness < 2);
}
