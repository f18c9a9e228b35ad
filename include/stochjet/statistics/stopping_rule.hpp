#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/statistics/summary.hpp>

namespace stochjet {

/// When enough trees have been drawn. It is met when either goal is, at about 95% confidence.
struct stopping_rule {
  /// The volatility is known to within this share of itself.
  std::optional<double> precision = std::nullopt;
  /// It is clear on which side of this value the volatility lies.
  std::optional<double> cut = std::nullopt;

  std::size_t least_trees = 32;
  /// How far from the mean a kind of tree that has not been drawn is taken to lie, as a share of
  /// the farthest possible. 1 assumes nothing, and 0 trusts the sample's own moments.
  double reach = 0.15;

  explicit operator bool() const { return precision || cut; }

  void check() const {
    if (precision) detail::check_within("precision", *precision, 1e-6, 1);
    if (cut) detail::check_within("the volatility cut", *cut, 1e-6, 1e6);
    detail::check_within("least_trees", static_cast<double>(least_trees), 2, 1e9);
    detail::check_within("reach", reach, 0, 1);
  }

  /// Holds the true volatility of values that cannot leave `possible`. Above the sample's own error
  /// it allows for the trees not yet drawn: after n, their share is below 3 / n at 95% confidence.
  window interval(std::span<const double> values, const window& possible) const {
    return interval(summarise(values), values.size(), possible);
  }

  bool is_met(std::span<const double> values, const window& possible) const {
    if (values.size() < least_trees) return false;
    const summary seen = summarise(values);
    const auto [low, high] = interval(seen, values.size(), possible);
    return (precision && high <= seen.volatility.value * (1 + *precision)) ||
           (cut && (high <= *cut || low > *cut));
  }

  /// Each look risks a false stop, so they are few: the count grows by a quarter, in SIMD groups.
  std::size_t next_look(std::size_t done) const {
    return done == 0 ? least_trees : (done + done / 4 + 16) / 16 * 16;
  }

 private:
  window interval(const summary& seen, std::size_t count, const window& possible) const {
    const double mean = seen.mean.value;
    if (mean <= 0) return {0, std::numeric_limits<double>::infinity()};
    const auto [volatility, error] = seen.volatility;
    const double offset = reach * std::max(mean - possible.low, possible.high - mean) / mean;
    const double unseen = std::min(1.0, 3 / static_cast<double>(count));
    return {std::max(0.0, volatility - 2 * error),
            std::sqrt(std::pow(volatility + 2 * error, 2) + unseen * offset * offset)};
  }
};

}  // namespace stochjet
