#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stochjet/cluster/detail/envelope_fit.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/detail/weight_table.hpp>
#include <stochjet/cluster/weight.hpp>
#include <stochjet/simd/math.hpp>
#include <vector>

namespace stochjet::detail {

enum class sampling {
  classical,  ///< The closest pair.
  uniform,    ///< Every pair alike.
  rejection,  ///< Proposals from a bound on the weight.
  all_pairs,  ///< Every pair is weighed.
};

/// An error of this size in a weight moves a probability by at most a quarter as much, which is
/// half of the statistical error of a million trees.
inline constexpr double weight_tolerance = 1e-3;

/// What the sampler needs to know of a weight.
struct weight_profile {
  sampling method = sampling::all_pairs;
  envelope_shape shape{};
  envelope_moments moments{};
  double top = 1;  ///< What a falling weight returns at d = d_min.
  /// By how much the weight magnifies a relative error in d: at least 1, and ∞ to rule out float.
  double steepness = 1;
};

inline double steepness_of(const std::vector<weight_sample>& table) {
  double steepness = 1;
  for (std::size_t i = 1; i < table.size() && table[i - 1].log_w > -10; ++i) {
    const double drop = std::exp(table[i - 1].log_w) - std::exp(table[i].log_w);
    // A formula that rounds to float has steps of this size anywhere.
    if (drop > 1e-6) steepness = std::max(steepness, drop / (table[i].log_x - table[i - 1].log_x));
  }
  return steepness;
}

/// Whether a weight's formula keeps its digits in float, wherever the weight matters.
inline bool agree(const std::vector<weight_sample>& table, const log_weight_function& exact,
                  const log_weight_function& rough) {
  for (std::size_t i = 0; i < table.size() && table[i].log_w > -10 && table[i].log_x < 30; i += 4) {
    const double x = static_cast<float>(std::exp(table[i].log_x));
    if (!(std::abs(exact(x) - rough(x)) < weight_tolerance)) return false;
  }
  return true;
}

template <lane_type Real, weight_policy Weight>
log_weight_function log_weight_in(const Weight& weight) {
  return [&weight](double x) {
    const double value = call_weight(weight, Real(x), Real(1))[0];
    return logarithmic<Weight> ? value : std::log(value);
  };
}

template <weight_policy Weight>
weight_profile profile_of(const Weight& weight) {
  if constexpr (requires { weight.classical(); }) {
    if (weight.classical()) return {.method = sampling::classical, .steepness = infinity};
  }
  if constexpr (requires { weight.falls(); }) {
    if (!weight.falls()) return {};
    const auto table = tabulate(log_weight_in<one_double>(weight), -1500);
    if (table.back().log_w == 0) return {.method = sampling::uniform};
    const bool float_agrees =
        agree(table, log_weight_in<one_double>(weight), log_weight_in<floats<1>>(weight));
    const envelope_shape shape = fit_shape(table);
    return {.method = sampling::rejection,
            .shape = shape,
            .moments = fit_moments(shape),
            .top = call_weight(weight, one_double(1), one_double(1))[0],
            .steepness = float_agrees
                             ? std::max(steepness_of(table), shape.slope * (1 + shape.knee) / 2)
                             : infinity};
  }
  return {};
}

}  // namespace stochjet::detail
