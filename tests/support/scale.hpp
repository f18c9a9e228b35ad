#pragma once

#include <cstddef>
#include <cstdlib>

namespace test {

/// A number of trees, times STOCHJET_TEST_SCALE: below 1 for slow builds, above 1 for a long run.
inline std::size_t scaled(double trees) {
  const char* const scale = std::getenv("STOCHJET_TEST_SCALE");  // NOLINT(concurrency-mt-unsafe)
  return 1 + static_cast<std::size_t>(trees * (scale == nullptr ? 1 : std::strtod(scale, nullptr)));
}

}  // namespace test
