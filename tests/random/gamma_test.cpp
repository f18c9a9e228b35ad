#include <doctest/doctest.h>
#include <boost/math/distributions/gamma.hpp>
#include <stochjet/random/gamma.hpp>
#include <stochjet/random/rng.hpp>
#include <vector>
#include "support/scale.hpp"

TEST_CASE("gamma draws pass the Kolmogorov test, for small shapes and large") {
  auto engine = stochjet::keyed_xoshiro{}({4});
  for (const double shape : {0.05, 0.5, 1.0, 2.5, 1000.0}) {
    std::vector<double> xs(test::scaled(50'000));
    for (double& x : xs) x = stochjet::detail::draw_gamma(shape, engine);
    std::ranges::sort(xs);
    const auto n = static_cast<double>(xs.size());
    double distance = 0;
    for (std::size_t i = 0; i < xs.size(); i += 20) {
      const double expected = cdf(boost::math::gamma_distribution<>(shape), xs[i]);
      distance = std::max(distance, std::abs(expected - static_cast<double>(i) / n));
    }
    INFO(shape);
    CHECK(distance * std::sqrt(n) < 2);
  }
}
