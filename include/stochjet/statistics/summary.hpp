#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/simd/config.hpp>

namespace stochjet {

/// A value, and its statistical error from the finite number of trees (one standard deviation).
struct estimate {
  double value = 0;
  double error = 0;

  friend bool operator==(const estimate&, const estimate&) = default;
};

struct summary {
  estimate mean;
  estimate rms;         ///< The deviation about the mean, Γ = √(⟨m²⟩ − ⟨m⟩²).
  estimate volatility;  ///< Γ / ⟨m⟩, Eq. (4) of arXiv:1201.1914; 0 where the mean is 0.

  friend bool operator==(const summary&, const summary&) = default;
};

/// The closed interval [low, high].
struct window {
  double low = 0;
  double high = 0;

  bool contains(double x) const { return low <= x && x <= high; }

  void check() const {
    if (!(low <= high)) {
      throw option_error(
          detail::message("window [", low, ", ", high, "]: give two numbers, the lower first"));
    }
  }
};

/// Equal values, or none, give an rms, a volatility and errors of exactly 0.
STOCHJET_HOST_DEVICE inline summary summarise(std::span<const double> values) {
  if (values.empty()) return {};
  const auto n = static_cast<double>(values.size());
  const double origin = values.front();
  double shift = 0;
  for (const double x : values) shift += x - origin;
  shift /= n;
  const double mean = origin + shift;
  const auto deviation = [&](double x) { return (x - origin) - shift; };

  double variance = 0;
  for (const double x : values) variance += deviation(x) * deviation(x);
  const double rms = std::sqrt(variance / n);
  if (rms == 0) return {.mean = {mean, 0}, .rms = {}, .volatility = {}};
  const double volatility = mean == 0 ? 0 : rms / mean;

  // The delta method: each error is the spread of one value's influence on the estimate.
  double on_rms = 0;
  double on_volatility = 0;
  for (const double x : values) {
    const double z = deviation(x) / rms;
    const double influence = (z * z - 1) / 2;
    on_rms += influence * influence;
    on_volatility += (influence - volatility * z) * (influence - volatility * z);
  }
  const auto error = [n](double squares) { return std::sqrt(squares / (n * (n - 1))); };
  return {.mean = {mean, error(variance)},
          .rms = {rms, rms * error(on_rms)},
          .volatility = {volatility, std::abs(volatility) * error(on_volatility)}};
}

inline double volatility(std::span<const double> values) {
  return summarise(values).volatility.value;
}

namespace detail {

inline estimate share(std::size_t passing, std::size_t all) {
  if (all == 0) return {};
  const auto n = static_cast<double>(all);
  const double value = static_cast<double>(passing) / n;
  return {value, std::sqrt(value * (1 - value) / n)};
}

}  // namespace detail

/// The share of the values that lie in the window, with its binomial error.
inline estimate fraction_in(std::span<const double> values, const window& range) {
  range.check();
  const auto inside = std::ranges::count_if(values, [&](double x) { return range.contains(x); });
  return detail::share(static_cast<std::size_t>(inside), values.size());
}

}  // namespace stochjet
