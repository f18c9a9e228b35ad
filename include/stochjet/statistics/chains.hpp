#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <stochjet/statistics/summary.hpp>
#include <vector>

// Diagnostics of Markov chains of equal length, at least 4, as in chapter 11 of Gelman et al.,
// Bayesian Data Analysis (third edition). Each chain is split in two, so that one alone will do.

namespace stochjet {
namespace detail {

struct split_chains {
  std::vector<std::vector<double>> halves;  ///< Each less its mean.
  double within = 0;                        ///< The mean variance inside a half.
  double pooled = 0;                        ///< The variance, with that between the halves.

  /// Each value of a half is the mean of `step` draws.
  split_chains(std::span<const std::vector<double>> chains, std::size_t step) {
    const std::size_t length = chains.front().size() / 2 / step;
    std::vector<double> means;
    for (const std::span<const double> chain : chains) {
      for (const auto part : {chain.first(length * step), chain.last(length * step)}) {
        std::vector<double>& half = halves.emplace_back(length);
        for (std::size_t i = 0; i < part.size(); ++i)
          half[i / step] += part[i] / static_cast<double>(step);
        const summary moments = summarise(half);
        for (double& x : half) x -= moments.mean.value;
        means.push_back(moments.mean.value);
        pooled += moments.rms.value * moments.rms.value / static_cast<double>(2 * chains.size());
      }
    }
    const auto unbiased = [](std::size_t n) {
      return static_cast<double>(n) / static_cast<double>(n - 1);
    };
    within = pooled * unbiased(length);
    pooled += std::pow(summarise(means).rms.value, 2) * unbiased(means.size());
  }

  double draws() const { return static_cast<double>(halves.size() * halves.front().size()); }

  double correlation(std::size_t lag) const {
    double sum = 0;
    for (const auto& half : halves) {
      for (std::size_t i = lag; i < half.size(); ++i) sum += half[i] * half[i - lag];
    }
    return lag == 0 ? 1 : 1 - (within - sum / draws()) / pooled;
  }
};

}  // namespace detail

/// Near 1 once the chains agree. It is 1 if all draws are equal, and infinite if each chain is
/// stuck at a value of its own.
inline double r_hat(std::span<const std::vector<double>> chains) {
  const detail::split_chains split(chains, 1);
  if (split.within > 0) return std::sqrt(split.pooled / split.within);
  return split.pooled > 0 ? std::numeric_limits<double>::infinity() : 1;
}

/// How many independent draws would give as good a mean; 1 if all draws are equal.
inline double effective_sample_size(std::span<const std::vector<double>> chains) {
  // Long chains are averaged in steps first, which keeps the sum over lags short.
  const detail::split_chains split(chains, chains.front().size() / 4000 + 1);
  const detail::split_chains whole(chains, 1);
  if (split.pooled == 0) return whole.pooled == 0 ? 1 : whole.draws();
  // Geyer's rule: sum the correlations in pairs, for as long as those are positive.
  double time = -1;
  for (std::size_t lag = 0; lag + 1 < split.halves.front().size(); lag += 2) {
    const double pair = split.correlation(lag) + split.correlation(lag + 1);
    if (pair <= 0) break;
    time += 2 * pair;
  }
  return std::min(whole.draws(), split.draws() / std::max(time, 0.1) * whole.pooled / split.pooled);
}

}  // namespace stochjet
