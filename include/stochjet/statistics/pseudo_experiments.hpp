#pragma once

#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>
#include <stochjet/statistics/summary.hpp>
#include <stochjet/statistics/tally.hpp>
#include <vector>

namespace stochjet {

struct experiment_options {
  double signal_jets = 1000;  ///< The Poisson means.
  double background_jets = 1000;
  double volatility_cut = std::numeric_limits<double>::infinity();
  std::size_t experiments = 10'000;
  std::uint64_t seed = 0;

  void check() const {
    const auto count = static_cast<double>(experiments);
    detail::check_within("signal_jets", signal_jets, 1e-6, 1e9);
    detail::check_within("background_jets", background_jets, 1e-6, 1e9);
    detail::check_within("volatility_cut", volatility_cut, 0,
                         std::numeric_limits<double>::infinity());
    detail::check_within("experiments", count, 2, 1e7);
    detail::check_within("the jets of all experiments", count * (signal_jets + background_jets), 0,
                         1e10);
  }
};

/// The errors are those of the finite number of experiments.
struct experiment_results {
  std::optional<estimate> significance;      ///< ⟨S⟩ / δB; empty if B never varies.
  std::optional<estimate> mean_fluctuation;  ///< δ⟨m⟩; empty if under two experiments have a mean.
  /// The experiments with S = 0. They count in S/δB, but have no ⟨m⟩, and are dropped from δ⟨m⟩.
  std::size_t empty = 0;
};

namespace detail {

inline tally draw_experiment(std::span<const weighted_jet> sample, double mean_jets, double cut,
                             xoshiro128pp& engine) {
  tally drawn;
  for (auto n = boost::random::poisson_distribution<std::int64_t>(mean_jets)(engine); n > 0; --n) {
    const weighted_jet& jet = sample[random_below(sample.size(), engine)];
    drawn.add(jet, jet.volatility <= cut ? 1 : 0);
  }
  return drawn;
}

inline void check_sample(const char* name, std::span<const weighted_jet> sample) {
  if (sample.empty()) throw input_error(message("the ", name, " has no jets"));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    try {
      sample[i].check();
    } catch (const input_error& cause) {
      throw input_error(message(name, " jet ", i, ": ", cause.what()));
    }
  }
}

}  // namespace detail

/// The procedure of arXiv:1201.1914: each experiment draws Poisson numbers of jets from the two
/// samples, with replacement.
inline experiment_results pseudo_experiments(std::span<const weighted_jet> signal,
                                             std::span<const weighted_jet> background,
                                             const experiment_options& options = {}) {
  options.check();
  detail::check_sample("signal", signal);
  detail::check_sample("background", background);
  std::vector<double> signals;
  std::vector<double> backgrounds;
  std::vector<double> means;
  for (std::size_t i = 0; i < options.experiments; ++i) {
    xoshiro128pp engine = keyed_xoshiro{}({options.seed, 0, i});
    const double cut = options.volatility_cut;
    const tally s = detail::draw_experiment(signal, options.signal_jets, cut, engine);
    const tally b = detail::draw_experiment(background, options.background_jets, cut, engine);
    signals.push_back(s.weight);
    backgrounds.push_back(b.weight);
    if (s.weight > 0) means.push_back(s.weight_mean / s.weight);
  }

  experiment_results results;
  results.empty = options.experiments - means.size();
  if (means.size() > 1) results.mean_fluctuation = summarise(means).rms;
  const estimate s = summarise(signals).mean;
  const estimate spread = summarise(backgrounds).rms;
  if (spread.value > 0) {
    const double value = s.value / spread.value;
    results.significance = {value, std::hypot(s.error, value * spread.error) / spread.value};
  }
  return results;
}

}  // namespace stochjet
