#include <doctest/doctest.h>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <cmath>
#include <stochjet/statistics/summary.hpp>
#include <vector>

namespace sj = stochjet;

TEST_CASE("the rms survives a large offset, and equal values give exactly 0") {
  const std::vector<double> offset{1e9 + 1, 1e9 + 3};
  CHECK(sj::summarise(offset).rms.value == 1);
  CHECK(sj::summarise(std::vector<double>(1000, 0.1)) == sj::summary{{0.1, 0}, {}, {}});
  CHECK(sj::volatility(std::vector<double>(3, 0)) == 0);
  CHECK(sj::summarise({}) == sj::summary{});
}

TEST_CASE("a window is closed, and must be in order") {
  const std::vector<double> values{69, 70, 90, 91};
  CHECK(sj::fraction_in(values, {70, 90}) == sj::estimate{0.5, 0.25});
  CHECK_THROWS_AS(sj::fraction_in(values, {std::nan(""), 90}), sj::option_error);
}

TEST_CASE("each error is the scatter between repeats") {
  boost::random::mt19937 engine(1);
  const boost::random::exponential_distribution<double> skewed;
  std::array<std::vector<double>, 4> values;
  std::array<double, 4> stated{};
  constexpr int repeats = 600;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    std::vector<double> sample(1000);
    for (double& x : sample) x = 0.5 + skewed(engine);
    const auto [mean, rms, volatility] = sj::summarise(sample);
    const std::array estimates{mean, rms, volatility, sj::fraction_in(sample, {1, 2})};
    for (std::size_t i = 0; i < estimates.size(); ++i) {
      values[i].push_back(estimates[i].value);
      stated[i] += estimates[i].error / repeats;
    }
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    CHECK(stated[i] / sj::summarise(values[i]).rms.value ==
          doctest::Approx(1).scale(0).epsilon(0.1));
  }
}
