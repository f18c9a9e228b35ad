#include <doctest/doctest.h>
#include <cmath>
#include <stochjet/cluster/detail/neighbours.hpp>
#include <stochjet/cluster/detail/rejection.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>

namespace sj = stochjet;

namespace {

/// The largest weight / envelope over rows and partners, as the kernel computes them in float.
template <class Weight>
double worst_excess(const Weight& weight) {
  using real = sj::lanes<float, 1>;
  const auto bound = sj::detail::profile_of(weight).bound;
  const auto value = [&weight](double x) {
    const double given = sj::detail::weight_as_given(weight, x, 1.0);
    return sj::detail::logarithmic<Weight> ? std::exp(given) : given;
  };
  const double d_min = 0.0123;
  const sj::detail::closeness<real> u(0.001, bound.power, bound.power != 1);
  const sj::detail::step_envelope<real> step(bound, d_min, u(d_min));
  const auto ratio = [](int i) { return std::exp(1e-4 * i * i); };
  double worst = 0;
  for (int i = 0; i < 450; i += 3) {
    const real nearest = d_min * ratio(i);
    const auto envelope = step.of_row(nearest, u(nearest));
    for (int j = i; j < 450; ++j) {
      const double relative = value(ratio(j)) / value(1);
      if (relative > 1e-25) worst = std::max(worst, relative / envelope(u(d_min * ratio(j)))[0]);
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("the envelope lies above every falling weight, and touches it") {
  const auto touches = doctest::Approx(1).epsilon(1e-5);
  for (const double rigidity : {1e-30, 1e-6, 0.01, 0.1, 1.0, 7.0, 500.0}) {
    CAPTURE(rigidity);
    CHECK(worst_excess(sj::exponential_weight{rigidity}) == touches);
  }
  for (const double exponent : {0.01, 0.5, 0.9999, 1.0, 1.7, 2.0, 6.0}) {
    CAPTURE(exponent);
    CHECK(worst_excess(sj::power_law_weight{exponent}) == touches);
  }
  CHECK(worst_excess(sj::falling([](double x) { return x < 5 ? 2.0 : 0.0; })) == touches);
  CHECK(worst_excess(sj::falling([](double x) { return 1 / std::ceil(x / 3); })) == touches);
  CHECK(worst_excess(sj::falling([](double x) { return 1 / (1 + std::log(x)); })) == touches);
  CHECK(worst_excess(sj::falling([](double x) { return (1 + x * x) * std::exp(-x); })) == touches);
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
