#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/statistics/summary.hpp>

namespace stochjet {

/// What a jet, or an event, brings to a search in a window.
struct weighted_jet {
  double weight = 0;      ///< τ, the share of its trees that pass.
  double mean = 0;        ///< μ, the mean value of those trees; 0 if there is none.
  double volatility = 0;  ///< Of all its trees.

  void check() const {
    if (weight >= 0 && weight <= 1 && std::isfinite(mean) && !std::isnan(volatility)) return;
    throw input_error(detail::message("weight = ", weight, ", mean = ", mean,
                                      ", volatility = ", volatility,
                                      "; the weight must be in [0, 1], and the others numbers"));
  }
};

/// `values` has a jet's mass, or another observable, on each of its trees.
inline weighted_jet weigh(std::span<const double> values, const window& signal) {
  const double weight = fraction_in(values, signal).value;
  double sum = 0;
  for (const double x : values) sum += signal.contains(x) ? x : 0;
  const double passing = weight * static_cast<double>(values.size());
  return {weight, weight == 0 ? 0 : sum / passing, volatility(values)};
}

/// Sums over a sample of jets. Tallies of parts of a sample add up to that of the whole.
struct tally {
  double jets = 0;
  double weight = 0;         ///< Σ τ.
  double weight_mean = 0;    ///< Σ τ μ.
  double weight2 = 0;        ///< Σ τ².
  double weight2_mean = 0;   ///< Σ τ² μ.
  double weight2_mean2 = 0;  ///< Σ τ² μ².

  void add(const weighted_jet& jet, double copies = 1) {
    const double first = copies * jet.weight;
    const double second = first * jet.weight;
    *this +=
        {copies, first, first * jet.mean, second, second * jet.mean, second * jet.mean * jet.mean};
  }

  tally& operator+=(const tally& other) {
    jets += other.jets;
    weight += other.weight;
    weight_mean += other.weight_mean;
    weight2 += other.weight2;
    weight2_mean += other.weight2_mean;
    weight2_mean2 += other.weight2_mean2;
    return *this;
  }

  friend bool operator==(const tally&, const tally&) = default;
};

// The closed forms, for Poisson numbers of jets with the given means. Each is empty where it would
// divide by 0.

/// ⟨τ⟩.
inline std::optional<double> efficiency(const tally& sample) {
  if (sample.jets == 0) return std::nullopt;
  return sample.weight / sample.jets;
}

/// ⟨S⟩ / δB = N_S ⟨τ_S⟩ / √(N_B ⟨τ_B²⟩).
inline std::optional<double> significance(const tally& signal, const tally& background,
                                          double signal_jets = 1, double background_jets = 1) {
  detail::check_within("signal_jets", signal_jets, 0, 1e100);
  detail::check_within("background_jets", background_jets, 1e-100, 1e100);
  if (signal.jets == 0 || background.weight2 == 0) return std::nullopt;
  return signal_jets * signal.weight / signal.jets /
         std::sqrt(background_jets * background.weight2 / background.jets);
}

/// δ⟨m⟩ = √(⟨τ² (μ − μ̄)²⟩ / N) / ⟨τ⟩, where μ̄ = ⟨τ μ⟩ / ⟨τ⟩. It holds for large N ⟨τ⟩.
inline std::optional<double> mean_fluctuation(const tally& signal, double signal_jets = 1) {
  detail::check_within("signal_jets", signal_jets, 1e-100, 1e100);
  if (signal.weight == 0) return std::nullopt;
  const double mean = signal.weight_mean / signal.weight;
  const double spread =
      signal.weight2_mean2 - 2 * mean * signal.weight2_mean + mean * mean * signal.weight2;
  // Equal means leave only the rounding of the three terms.
  if (spread < 1e-13 * signal.weight2_mean2) return 0;
  return std::sqrt(spread * signal.jets / signal_jets) / signal.weight;
}

}  // namespace stochjet
