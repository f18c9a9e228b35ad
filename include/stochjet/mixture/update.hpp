#pragma once

#include <cstddef>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/random/gamma.hpp>
#include <stochjet/random/xoshiro.hpp>

namespace stochjet {

/// Sets the next `fractions`, up to a common factor, from the number of observations that each
/// component was allocated. With `static constexpr bool deterministic = true` it gets the expected
/// counts, nothing is drawn, and the result is the fixed point.
template <class Update>
concept update_policy =
    requires(const Update update, std::span<const double> counts, std::span<double> fractions,
             xoshiro128pp engine) { update(counts, fractions, engine); };

/// The default: a draw from Dirichlet(counts + prior), which makes the chain a Gibbs sampler of the
/// posterior. No fraction is ever 0, so it cannot stick.
struct dirichlet_update {
  double prior = 1;  ///< 1 is flat in the fractions.

  void check() const { detail::check_within("prior", prior, 0.01, 1e9); }

  template <class Engine>
  void operator()(std::span<const double> counts, std::span<double> fractions,
                  Engine& engine) const {
    for (std::size_t k = 0; k < counts.size(); ++k) {
      fractions[k] = detail::draw_gamma(counts[k] + prior, engine);
    }
  }
};

/// The paper's: each fraction is the allocated share. A component that once gets nothing stays at
/// 0.
struct share_update {
  template <class Engine>
  void operator()(std::span<const double> counts, std::span<double> fractions,
                  Engine& /*engine*/) const {
    for (std::size_t k = 0; k < counts.size(); ++k) fractions[k] = counts[k];
  }
};

/// Expectation maximisation: the fractions of highest likelihood.
struct em_update : share_update {
  static constexpr bool deterministic = true;
};

}  // namespace stochjet
