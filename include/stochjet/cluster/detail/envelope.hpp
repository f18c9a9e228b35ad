#pragma once

#include <stochjet/cluster/detail/envelope_fit.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/rough.hpp>

// The bounds of envelope_fit.hpp, at one step's d_min.

namespace stochjet::detail {

/// Lies just above the weight of a pair, at a fraction of its cost.
template <lane_type Real>
class pair_envelope {
 public:
  STOCHJET_LAYER pair_envelope(const envelope_shape& shape, const Real& d_min)
      : power_law_(shape.power_law),
        per_d_min_(1 / d_min),
        fade_(power_law_ ? Real(shape.knee) : (1 + shape.knee) * d_min,
              power_law_ ? Real(shape.slope) : shape.slope * per_d_min_) {}

  STOCHJET_LAYER Real operator()(const Real& d) const {
    if (power_law_) [[unlikely]]
      return fade_(log2_below(d * per_d_min_));
    return fade_(d);
  }

 private:
  bool power_law_;
  Real per_d_min_;
  fade<Real> fade_;
};

/// u = (scale / d)^power. The scale keeps u² within the range of float.
template <lane_type Real>
class closeness {
 public:
  STOCHJET_LAYER closeness(double scale, double power)
      : scale_(scale), minus_power_(-power), fractional_(power != 1) {}

  STOCHJET_LAYER Real operator()(const Real& d) const {
    if (fractional_) [[unlikely]]
      return select(d < infinity, exp2_above(minus_power_ * log2_below(d / scale_)), 1 / d);
    return scale_ / d;
  }

  /// A lower bound on each of some distances, from an upper bound on their Σ u².
  STOCHJET_LAYER Real distance_below(const Real& squares) const {
    return fractional_ ? Real(0) : scale_ * inverse_sqrt_below(abs(squares));
  }

 private:
  Real scale_;
  Real minus_power_;
  bool fractional_;
};

/// Lies above the total of some pairs' envelopes.
template <lane_type Real>
class sum_envelope {
 public:
  STOCHJET_LAYER sum_envelope(const envelope_moments& bound, const Real& d_min, const Real& u_max)
      : first_(bound.first / u_max),
        second_(bound.second / (u_max * u_max)),
        fade_((1 + bound.knee) * d_min, bound.slope / d_min) {}

  /// From a lower bound on their distances, and upper bounds on their number, Σ u and Σ u².
  STOCHJET_LAYER Real operator()(const Real& nearest, const Real& count, const Real& sum,
                                 const Real& squares) const {
    return min(fade_(nearest) * (second_ * squares), min(first_ * sum, 1.002 * count));
  }

 private:
  Real first_;
  Real second_;
  fade<Real> fade_;
};

}  // namespace stochjet::detail
