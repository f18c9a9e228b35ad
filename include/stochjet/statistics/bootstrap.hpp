#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <stochjet/error.hpp>
#include <stochjet/statistics/summary.hpp>
#include <stochjet/statistics/tally.hpp>
#include <vector>

namespace stochjet {

/// A sample's tally, and those of its bootstrap replicas.
struct replicated_tally {
  tally nominal;
  std::vector<tally> replicas;
};

/// A statistic of some tallies, with its spread over their replicas as the error. The statistic
/// gives a number or an optional one. The result is empty where it is undefined, and its error is
/// infinite where it is undefined on more than a tenth of the replicas.
template <class Statistic, std::same_as<replicated_tally>... More>
  requires std::invocable<const Statistic&, const tally&, decltype(More::nominal)...>
std::optional<estimate> bootstrap(const Statistic& statistic, const replicated_tally& first,
                                  const More&... more) {
  const std::size_t count = first.replicas.size();
  if (((more.replicas.size() != count) || ...)) {
    throw option_error("bootstrap: the tallies have different numbers of replicas");
  }
  const auto defined = [](const std::optional<double>& x) { return x && std::isfinite(*x); };
  const std::optional<double> nominal = statistic(first.nominal, more.nominal...);
  if (!defined(nominal)) return std::nullopt;
  std::vector<double> values;
  for (std::size_t r = 0; r < count; ++r) {
    const std::optional<double> value = statistic(first.replicas[r], more.replicas[r]...);
    if (defined(value)) values.push_back(*value);
  }
  const bool enough = values.size() > 1 && 10 * values.size() >= 9 * count;
  return estimate{*nominal,
                  enough ? summarise(values).rms.value : std::numeric_limits<double>::infinity()};
}

namespace detail {

inline std::optional<double> ratio(const std::optional<double>& a, const std::optional<double>& b) {
  if (!a || !b || *b == 0) return std::nullopt;
  return *a / *b;
}

}  // namespace detail

// The two halves of Table 1 of arXiv:1201.1914. Above 1 is better than the baseline.

/// S/δB over the baseline's.
inline std::optional<estimate> significance_gain(const replicated_tally& signal,
                                                 const replicated_tally& background,
                                                 const replicated_tally& baseline_signal,
                                                 const replicated_tally& baseline_background) {
  const auto gain = [](const tally& s, const tally& b, const tally& s0, const tally& b0) {
    return detail::ratio(significance(s, b), significance(s0, b0));
  };
  return bootstrap(gain, signal, background, baseline_signal, baseline_background);
}

/// The baseline's δ⟨m⟩ over this one's.
inline std::optional<estimate> precision_gain(const replicated_tally& signal,
                                              const replicated_tally& baseline_signal) {
  const auto gain = [](const tally& s, const tally& s0) {
    return detail::ratio(mean_fluctuation(s0), mean_fluctuation(s));
  };
  return bootstrap(gain, signal, baseline_signal);
}

}  // namespace stochjet
