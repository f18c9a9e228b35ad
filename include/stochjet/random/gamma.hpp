#pragma once

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>

namespace stochjet::detail {

/// A draw from the gamma distribution of unit scale, by the method of Marsaglia and Tsang (2000).
/// Boost's own takes a tangent, a logarithm and an exponential for each try, which made it a
/// quarter of the mixture sampler's time.
template <class Engine>
double draw_gamma(double shape, Engine& engine) {
  const auto uniform = [&engine] { return 1 - boost::random::uniform_01<double>()(engine); };
  if (shape < 1) {
    const double larger = draw_gamma(shape + 1, engine);
    return larger * std::pow(uniform(), 1 / shape);
  }
  const double d = shape - 1. / 3;
  const double c = 1 / std::sqrt(9 * d);
  for (;;) {
    const double x = boost::random::normal_distribution<double>()(engine);
    const double v = (1 + c * x) * (1 + c * x) * (1 + c * x);
    if (v <= 0) continue;
    const double u = uniform();
    if (u < 1 - 0.0331 * x * x * x * x || std::log(u) < x * x / 2 + d * (1 - v + std::log(v)))
      return d * v;
  }
}

}  // namespace stochjet::detail
