#include <doctest/doctest.h>
#include <boost/random/normal_distribution.hpp>
#include <stochjet/random/rng.hpp>
#include <stochjet/statistics/chains.hpp>

namespace sj = stochjet;
using chains = std::vector<std::vector<double>>;

namespace {

/// Four chains in which each draw has this correlation with the one before.
chains autoregressive(double correlation, std::size_t length) {
  auto engine = sj::keyed_xoshiro{}({length});
  chains all(4, std::vector<double>(length));
  for (auto& chain : all) {
    double last = 0;
    for (double& x : chain)
      x = last = correlation * last + boost::random::normal_distribution<>()(engine);
  }
  return all;
}

}  // namespace

TEST_CASE("the effective sample size is n (1 - r) / (1 + r), for short chains and long") {
  for (const std::size_t length : {3'000U, 30'000U}) {
    for (const double r : {0.0, 0.5, 0.9}) {
      const double expected = 4 * static_cast<double>(length) * (1 - r) / (1 + r);
      CHECK(sj::effective_sample_size(autoregressive(r, length)) ==
            doctest::Approx(expected).epsilon(0.2));
    }
  }
}

TEST_CASE("R-hat is near 1 for chains that agree, and sees one that is apart or drifts") {
  chains all = autoregressive(0.5, 1000);
  CHECK(sj::r_hat(all) == doctest::Approx(1).epsilon(0.005));
  for (double& x : all[2]) x += 2;
  CHECK(sj::r_hat(all) > 1.2);
  CHECK(sj::effective_sample_size(all) < 50);
  chains one{all[0]};
  for (std::size_t i = 500; i < 1000; ++i) one[0][i] += 2;
  CHECK(sj::r_hat(one) > 1.2);
}

TEST_CASE("chains that never move give stated values") {
  CHECK(sj::r_hat(chains(2, std::vector(5, 0.3))) == 1);
  CHECK(sj::effective_sample_size(chains(2, std::vector(5, 0.3))) == 1);
  CHECK(std::isinf(sj::r_hat(chains{std::vector(5, 0.0), std::vector(5, 1.0)})));
}
