#pragma once

#include <algorithm>
#include <cstddef>
#include <stochjet/cluster/substructure.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/error.hpp>

// Functions of a groomed tree, for `sample_options::observables`. Each is 0 where the tree has too
// few constituents to define it.

namespace stochjet::observables {

inline double mass(const tree& jet) { return jet.mass(); }
inline double pt(const tree& jet) { return jet.momentum().pt(); }

inline double multiplicity(const tree& jet) {
  return static_cast<double>(jet.root().multiplicity());
}

/// Of the last splitting; after soft drop they are z_g and R_g.
inline double z(const tree& jet) { return jet.root().z(); }
inline double delta_r(const tree& jet) { return jet.root().delta_r(); }

/// The pT of one of `count` exclusive subjets; rank 1 is the hardest.
struct subjet_pt {
  std::size_t count = 2;
  std::size_t rank = 1;

  double operator()(const tree& jet) const {
    if (rank < 1 || rank > count) {
      throw option_error(
          detail::message("subjet_pt: rank = ", rank, " is not in [1, ", count, "]"));
    }
    const auto subjets = exclusive_subjets(jet.root(), count);
    return rank <= subjets.size() ? subjets[rank - 1].pt() : 0;
  }
};

/// N-subjettiness.
struct tau {
  std::size_t axes = 2;
  double beta = 1;
  double radius = 1;

  double operator()(const tree& jet) const {
    return n_subjettiness(jet.root(), axes, beta, radius);
  }
};

/// τ_N / τ_(N−1).
struct tau_ratio {
  std::size_t axes = 2;
  double beta = 1;

  double operator()(const tree& jet) const {
    if (axes < 2) throw option_error("tau_ratio: give at least 2 axes");
    const double fewer = n_subjettiness(jet.root(), axes - 1, beta);
    return fewer == 0 ? 0 : n_subjettiness(jet.root(), axes, beta) / fewer;
  }
};

/// The primary Lund emission of highest kt.
inline lund_emission hardest_emission(const tree& jet) {
  const auto emissions = primary_lund(jet.root());
  return emissions.empty() ? lund_emission{} : std::ranges::max(emissions, {}, &lund_emission::kt);
}

inline double lund_kt(const tree& jet) { return hardest_emission(jet).kt; }
inline double lund_delta(const tree& jet) { return hardest_emission(jet).delta; }

}  // namespace stochjet::observables
