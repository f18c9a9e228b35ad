#pragma once

#include <boost/random/uniform_int_distribution.hpp>
#include <cstddef>
#include <stochjet/random/xoshiro.hpp>

namespace stochjet::detail {

inline std::size_t random_below(std::size_t end, xoshiro128pp& engine) {
  return boost::random::uniform_int_distribution<std::size_t>(0, end - 1)(engine);
}

}  // namespace stochjet::detail
