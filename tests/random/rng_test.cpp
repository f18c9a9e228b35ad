#include <doctest/doctest.h>
#include <boost/random/lagged_fibonacci.hpp>
#include <boost/random/linear_congruential.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/ranlux.hpp>
#include <boost/random/taus88.hpp>
#include <cmath>
#include <random>
#include <stochjet/random/lane_streams.hpp>
#include <stochjet/random/rng.hpp>

namespace sj = stochjet;

namespace {

using real = sj::lanes<double, 1>;

template <sj::rng_policy Rng>
double first_draw(const Rng& rng, const sj::stream_key& key) {
  sj::detail::lane_streams<decltype(rng(key)), 1> streams;
  streams.start(0, rng(key));
  return sj::detail::uniform<real>(streams, true)[0];
}

}  // namespace

TEST_CASE("xoshiro128++ gives the reference sequence") {
  sj::xoshiro128pp engine{{1, 2, 3, 4}};
  for (const std::uint32_t expected :
       {641U, 1573767U, 3222811527U, 3517856514U, 836907274U, 4247214768U, 3867114732U, 1355841295U,
        495546011U, 621204420U}) {
    CHECK(engine() == expected);
  }
}

TEST_CASE_TEMPLATE("the first draws of neighbouring keys are uniform and uncorrelated", Rng,
                   sj::keyed_xoshiro, sj::keyed_engine<boost::random::taus88>,
                   sj::keyed_engine<boost::random::minstd_rand>,
                   sj::keyed_engine<boost::random::ranlux24>,
                   sj::keyed_engine<boost::random::lagged_fibonacci607>,
                   sj::keyed_engine<boost::random::mt19937_64>, sj::keyed_engine<std::mt19937>) {
  constexpr int count = 2000;
  for (const auto part : {&sj::stream_key::seed, &sj::stream_key::jet_id, &sj::stream_key::tree}) {
    sj::stream_key key;
    double last = 0;
    double sum = 0;
    double products = 0;
    for (int i = 0; i < count; ++i, ++(key.*part)) {
      const double standardised = (first_draw(Rng{}, key) - 0.5) * std::sqrt(12);
      sum += standardised;
      products += standardised * last;
      last = standardised;
    }
    CHECK(std::abs(sum) < 4 * std::sqrt(count));
    CHECK(std::abs(products) < 4 * std::sqrt(count));
  }
}

TEST_CASE("the parts of a key cannot stand in for each other") {
  CHECK(sj::seed_words({1, 2, 3}) != sj::seed_words({2, 1, 3}));
  CHECK(sj::seed_words({1, 2, 3}) != sj::seed_words({1, 3, 2}));
  CHECK(sj::seed_words({0, 0, 0}) != std::array<std::uint32_t, 4>{});
}

TEST_CASE("a lane that does not draw keeps its place") {
  sj::detail::lane_streams<sj::xoshiro128pp, 1> streams;
  streams.start(0, sj::keyed_xoshiro{}({}));
  streams.draw(false);
  CHECK(sj::detail::uniform<real>(streams, true)[0] == first_draw(sj::keyed_xoshiro{}, {}));
}
