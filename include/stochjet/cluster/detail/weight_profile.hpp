#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/weight.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/math.hpp>
#include <vector>

namespace stochjet::detail {

enum class sampling {
  classical,  ///< The closest pair.
  uniform,    ///< Every pair alike.
  rejection,  ///< Proposals from a bound on the weight.
  all_pairs,  ///< Every pair is weighed.
};

/// The envelope of a falling weight w(x) / w(1) is 1 up to a knee in t, and then halves with every
/// 1 / slope. Either t = x − 1, which follows an exponential, or t = log₂ x.
struct envelope_shape {
  bool power_law = false;
  double knee = 0;
  double slope = 0;
};

/// Bounds on the envelope e, in terms of the closeness v = x^(−power):
///   e ≤ first · v,   e ≤ second · v² · min(1, 2^(−slope · (x − 1 − knee))).
struct envelope_moments {
  double power = 1;
  double first = infinity;
  double second = infinity;
  double knee = 0;
  double slope = 0;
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

/// The largest value of ln w + `gain(ln x)` above the floor, for a rising `gain`.
template <class Gain>
double supremum(const std::vector<weight_sample>& table, const Gain& gain) {
  double largest = -infinity;
  for (std::size_t i = 0; i + 1 < table.size() && table[i].log_w > log_floor; ++i) {
    largest = std::max(largest, table[i].log_w + gain(table[i + 1].log_x));
  }
  return largest + 1e-3;
}

/// The steepest line in t that stays above the weight from where that has begun to fall.
inline envelope_shape fit_line(const std::vector<weight_sample>& table, bool power_law) {
  const auto t = [power_law](double log_x) {
    return power_law ? log_x * std::numbers::log2e : std::expm1(log_x);
  };
  std::size_t start = 0;
  while (start + 1 < table.size() && table[start + 1].log_w > -0.5) ++start;
  if (start + 1 == table.size()) return {};
  const double origin = t(table[start + 1].log_x);
  double slope = std::min(16 / origin, 5e11);
  for (std::size_t i = start + 1; i + 1 < table.size() && table[i].log_w > log_floor; ++i) {
    const double drop = table[start].log_w - std::min(table[i].log_w, -2.0);
    slope = std::min(slope, drop / (t(table[i + 1].log_x) - origin));
  }
  const double intercept = supremum(table, [&](double log_x) { return slope * t(log_x); });
  return {power_law, intercept / slope, slope * std::numbers::log2e};
}

/// log₂ of the envelope, with what `log2_below` may add to it.
inline double log2_envelope(const envelope_shape& shape, double x) {
  const double t = shape.power_law ? std::max(std::log2(x) - 0.087, std::log2(x) * 0.69) : x - 1;
  return std::min(0.0, (shape.knee - t) * shape.slope);
}

/// Of the two shapes, the one that falls sooner.
inline envelope_shape fit_shape(const std::vector<weight_sample>& table) {
  const envelope_shape exponential = fit_line(table, false);
  const envelope_shape power_law = fit_line(table, true);
  const double faded = 1 + exponential.knee + 5 / exponential.slope;
  return log2_envelope(power_law, faded) < -5 ? power_law : exponential;
}

/// The power of 1/x, at most 1, that the tail stays under.
inline double tail_power(const std::vector<weight_sample>& table) {
  const double power = -table.back().log_w / table.back().log_x;
  return power > 0.98 ? 1 : power;
}

inline envelope_moments fit_moments(const envelope_shape& shape) {
  const auto table = tabulate(
      [&shape](double x) { return log2_envelope(shape, x) * std::numbers::ln2; }, log_floor);
  const double power = tail_power(table);
  // The envelope comes from `fade`, and a fractional power from `exp2_above` and `log2_below`.
  const double roughness = power == 1 ? 0 : std::log(1.14);
  const auto moment = [&](double order, double slope) {
    return std::log(1.065) + order * roughness + supremum(table, [&](double log_x) {
             return order * power * log_x + (slope == 0 ? 0 : slope * std::expm1(log_x));
           });
  };
  envelope_moments bound{
      .power = power, .first = std::exp(moment(1, 0)), .second = std::exp(moment(2, 0))};

  // For an exponential, this slope makes the line touch x² e where e is e⁻⁴.
  const auto faded = std::find_if(table.begin(), table.end(),
                                  [](const weight_sample& at) { return at.log_w < -4; });
  if (faded != table.end() && !shape.power_law) {
    const double slope = 2 / std::expm1(faded->log_x);
    bound.knee = (moment(2, slope) - moment(2, 0)) / slope;
    bound.slope = slope * std::numbers::log2e;
  }
  return bound;
}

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
