#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <stochjet/cluster/detail/weight_table.hpp>
#include <stochjet/simd/math.hpp>
#include <vector>

// Bounds on a falling weight, fitted to its table once for each clusterer.

namespace stochjet::detail {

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

}  // namespace stochjet::detail
