#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <stochjet/error.hpp>
#include <vector>

namespace stochjet::detail {

/// Between two points of this table, a falling weight is at most its value at the first.
struct weight_sample {
  double log_x = 0;
  double log_w = 0;  ///< Relative to w(1).
};

/// ln w as a function of d / d_min.
using log_weight_function = std::function<double(double)>;

/// Envelopes stop falling here, at 2⁻⁶⁰, and so cover any weight that is smaller still.
inline constexpr double log_floor = -60 * std::numbers::ln2;

inline double next_log_x(const weight_sample& last) {
  if (last.log_x == 0) return 1e-12;
  const double share = last.log_w < -0.01 && last.log_w > log_floor ? 1. / 64 : 1. / 2;
  return last.log_x + (last.log_x < 16 ? std::min(last.log_x * share, 1. / 64) : 1. / 16);
}

/// Ends where ln w is below `end`, or at the end of double's range.
inline std::vector<weight_sample> tabulate(const log_weight_function& log_weight, double end) {
  const double top = log_weight(1);
  if (!std::isfinite(top)) {
    throw policy_error(
        message("a falling weight must be positive and finite at d = d_min, not ", std::exp(top)));
  }
  std::vector<weight_sample> table{{0, 0}};
  while (table.back().log_x < 690 && table.back().log_w > end) {
    const double log_x = next_log_x(table.back());
    const double x = std::exp(log_x);
    const double log_w = log_weight(x) - top;
    if (std::isnan(log_w)) {
      // Far past any real ratio of distances, this is the formula's own overflow, such as ∞ · 0.
      if (log_x > 100) break;
      throw policy_error(message("the weight is negative or NaN at d/d_min = ", x));
    }
    if (log_w > table.back().log_w + 1e-6) {
      throw policy_error(message("the weight is declared to fall, but it rises at d/d_min = ", x));
    }
    table.push_back({log_x, log_w});
  }
  return table;
}

}  // namespace stochjet::detail
