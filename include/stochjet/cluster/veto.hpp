#pragma once

#include <concepts>
#include <optional>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>

namespace stochjet {

/// A pair that is about to merge.
template <number Real>
struct merger {
  particle<Real> harder;
  particle<Real> softer;
  particle<Real> merged;
  particle<double> jet;  ///< The sum of all the constituents that take part.

  /// min(pT) / pT of the sum, Eq. (3) of arXiv:1201.1914.
  STOCHJET_INLINE Real z() const { return softer.pt() / merged.pt(); }
  STOCHJET_INLINE Real delta_r2() const { return stochjet::delta_r2(harder, softer); }
};

/// `veto(merger)` says whether to discard the softer of the two in place of merging them.
template <class Veto, class Real>
concept veto_for = requires(const Veto veto, const merger<Real> pair, const Real x) {
  { veto(pair) } -> std::convertible_to<decltype(x < 0)>;
};

template <class Veto>
concept lane_veto = veto_for<Veto, lanes<float, 1>>;

template <class Veto>
concept veto_policy = lane_veto<Veto> || veto_for<Veto, double>;

/// Discards a branch that is both soft and wide: z < z_cut and ΔR > D_cut.
struct pruning {
  double z_cut = 0.1;
  double d_cut_factor = 1;  ///< D_cut = d_cut_factor · m / pT of the jet; twice FastJet's factor.
  std::optional<double> fixed_d_cut = std::nullopt;  ///< D_cut itself, in place of the factor.

  template <class Real>
  STOCHJET_INLINE auto operator()(const merger<Real>& pair) const {
    const double d_cut = this->d_cut(pair.jet);
    return pair.z() < z_cut && pair.delta_r2() > d_cut * d_cut;
  }

  STOCHJET_INLINE double d_cut(const particle<double>& jet) const {
    if (fixed_d_cut) return *fixed_d_cut;
    return d_cut_factor == 0 ? 0 : d_cut_factor * jet.mass() / jet.pt();
  }

  void check() const {
    check_range("z_cut", z_cut, 1);
    check_range("d_cut_factor", d_cut_factor, 1e6);
    if (fixed_d_cut) check_range("fixed_d_cut", *fixed_d_cut, 1e6);
    if (fixed_d_cut && d_cut_factor != 1) {
      throw option_error("pruning: give d_cut_factor or fixed_d_cut, not both");
    }
  }

 private:
  static void check_range(const char* name, double value, double most) {
    if (value >= 0 && value <= most) return;
    throw option_error(
        detail::message("pruning: ", name, " = ", value, " is not in [0, ", most, "]"));
  }
};

/// Merges every pair.
struct no_veto {
  template <class Real>
  STOCHJET_INLINE bool operator()(const merger<Real>& /*pair*/) const {
    return false;
  }
};

}  // namespace stochjet
