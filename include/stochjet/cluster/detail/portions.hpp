#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace stochjet::detail {

/// Some of one jet's trees.
struct portion {
  std::size_t jet = 0;
  std::size_t first = 0;
  std::size_t count = 0;
  double cost = 0;
};

inline bool is_costlier(const portion& a, const portion& b) { return a.cost > b.cost; }

/// Splits a batch into tasks, longest first. A jet that is a large part of the work is split by
/// trees, in whole SIMD groups, so that no thread is left to finish it alone.
inline std::vector<portion> plan_portions(std::span<const std::size_t> sizes, std::size_t trees,
                                          std::size_t threads, bool divisible) {
  const auto cost_of_tree = [](std::size_t size) {
    return static_cast<double>(size * (size + 40));
  };
  double total = 0;
  for (const std::size_t size : sizes) total += cost_of_tree(size) * static_cast<double>(trees);
  const double fair = total / static_cast<double>(8 * threads);

  std::vector<portion> portions;
  for (std::size_t jet = 0; jet < sizes.size(); ++jet) {
    const double cost = cost_of_tree(sizes[jet]);
    std::size_t length = trees;
    if (divisible && threads > 1 && cost * static_cast<double>(trees) > fair) {
      length = 16 * static_cast<std::size_t>(std::ceil(fair / cost / 16));
    }
    for (std::size_t first = 0; first < trees; first += length) {
      const std::size_t count = std::min(length, trees - first);
      portions.push_back({jet, first, count, cost * static_cast<double>(count)});
    }
  }
  std::sort(portions.begin(), portions.end(), is_costlier);
  return portions;
}

}  // namespace stochjet::detail
