#include <doctest/doctest.h>
#include <boost/random/taus88.hpp>
#include <cmath>
#include "support/paths.hpp"

namespace sj = stochjet;

namespace {

/// As it is usually written, with a cancellation that float cannot bear on a forward jet.
template <class Real, class Particle>
Real durham(const Particle& a, const Particle& b) {
  const auto size = [](const Particle& p) { return sj::sqrt(p.pt2() + p.pz() * p.pz()); };
  const Real cosine = (a.px() * b.px() + a.py() * b.py() + a.pz() * b.pz()) / (size(a) * size(b));
  const Real softer = sj::min(a.e(), b.e());
  return 2 * softer * softer * (1 - cosine);
}

long double reference_durham(const test::pseudojet& a, const test::pseudojet& b) {
  const long double cosine =
      (a.px * b.px + a.py * b.py + a.pz * b.pz) / (std::hypot(a.pt, a.pz) * std::hypot(b.pt, b.pz));
  return 2 * std::pow(std::min(a.e, b.e), 2) * (1 - cosine);
}

template <class Clusterer>
bool runs_in_lanes(const Clusterer& qjets, const test::jet& jet) {
  return sj::detail::prepare(sj::detail::access::recipe_of(qjets).algorithm, jet, {}).fits_float;
}

}  // namespace

TEST_CASE("a random number of 0 does not pick a pair of no weight") {
  struct zeros {
    using result_type = std::uint32_t;
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }
    result_type operator()() const { return 0; }
  };
  const sj::clusterer qjets{
      [](const sj::particle<double>& a, const sj::particle<double>& b) { return delta_r2(a, b); },
      sj::exponential_weight{1}, sj::no_veto{},
      [](const sj::stream_key& /*key*/) { return zeros{}; }};
  const test::jet jet{test::from_pt_y_phi_m(30, 0.6, 0), test::from_pt_y_phi_m(20, 0, 0),
                      test::from_pt_y_phi_m(10, -0.1, 0)};
  CHECK(qjets.sample(jet, {.trees = 1, .steps = true})[0].steps().front() == sj::step{1, 2, false});
}

TEST_CASE("a Durham distance sees the lab frame, and is exact on forward jets") {
  const sj::clusterer qjets{
      []<class Real>(const sj::particle<Real>& a, const sj::particle<Real>& b) {
        return durham<Real>(a, b);
      }};
  const test::jet tilted = test::random_jet({.y = 1.2, .radius = 0.7, .most_mass = 10}, 1);
  const test::jet forward = test::random_jet({.size = 6, .y = 4.5, .radius = 0.3}, 2);
  CHECK(runs_in_lanes(qjets, tilted));
  CHECK_FALSE(runs_in_lanes(qjets, forward));
  test::check_exact(qjets, tilted, {.distance = reference_durham});
  test::check_exact(qjets, forward, {.distance = reference_durham});
}

TEST_CASE("lambdas for lanes see lab rapidity, azimuth and mass, and a falling one gets a bound") {
  const sj::clusterer qjets{
      [](const auto& a, const auto& b) {
        return delta_r2(a, b) * (a.rapidity() * b.rapidity() + a.phi() + b.phi() + 7) +
               0.001 * (a.mass() + b.mass());
      },
      sj::falling([](const auto& x) { return sj::select(x < 3, 5 + 0 * x, 9 / (x * x)); }),
      [](const auto& pair) {
        return pair.merged.mass() > 0.4 * pair.jet.mass() &&
               pair.softer.e() < 0.4 * pair.harder.e();
      }};
  const test::model rules{[](const auto& a, const auto& b) {
                            return test::delta_r2(a, b) * (a.y * b.y + a.phi + b.phi + 7) +
                                   0.001 * (a.mass() + b.mass());
                          },
                          [](long double d, long double d_min) {
                            return std::log(d < 3 * d_min ? 5 : 9 * d_min * d_min / (d * d));
                          },
                          [](const auto& a, const auto& b, const auto& whole) {
                            const test::pseudojet merged(a.px + b.px, a.py + b.py, a.pz + b.pz,
                                                         a.e + b.e);
                            return merged.mass() > 0.4 * whole.mass() && b.e < 0.4 * a.e;
                          }};
  const test::jet jet = test::random_jet({.size = 6, .y = 2, .phi = 3, .most_mass = 5}, 7);
  CHECK(runs_in_lanes(qjets, jet));
  CHECK(sj::detail::access::recipe_of(qjets).algorithm.profile.method ==
        sj::detail::sampling::rejection);
  test::check_exact(qjets, jet, rules);
}

TEST_CASE("a weight and a veto for plain numbers, and a Boost engine, run beside lanes") {
  const sj::clusterer qjets{sj::cambridge_aachen{},
                            sj::falling([](double x) { return std::max(std::exp(-x), 0.01); }),
                            [](const sj::merger<double>& pair) { return pair.z() < 0.15; },
                            sj::keyed_engine<boost::random::taus88>{}};
  test::check_exact(
      qjets, {.log_weight = [](long double d,
                               long double d_min) { return std::max(-d / d_min, std::log(0.01L)); },
              .veto = test::pruning(0.15, 0)});
}

TEST_CASE("a distance for plain numbers is exact, with a weight that has no bound") {
  const sj::clusterer qjets{[](const sj::particle<double>& a, const sj::particle<double>& b) {
                              return durham<double>(a, b);
                            },
                            [](double d, double d_min) { return 1.5 + std::sin(d / d_min); }};
  test::check_exact(qjets, test::random_jet({.y = 3}, 8),
                    {reference_durham, [](long double d, long double d_min) {
                       return std::log(1.5 + std::sin(d / d_min));
                     }});
}

TEST_CASE("a weight that overflows float is still exact") {
  const sj::clusterer qjets{sj::cambridge_aachen{}, [](const auto& d, const auto& /*d_min*/) {
                              return sj::exp(87 + 9 * d);
                            }};
  test::check_exact(qjets, test::random_jet({}, 9),
                    {.log_weight = [](long double d, long double /*d_min*/) { return 9 * d; }});
}
