#pragma once

#include <concepts>
#include <stochjet/error.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>
#include <utility>

namespace stochjet {

/// `weight(d, d_min)` gives the unnormalised weight of a pair.
template <class Weight, class Real>
concept plain_weight_for = requires(const Weight weight, const Real d) {
  { weight(d, d) } -> std::convertible_to<Real>;
};

/// `weight.log_weight(d, d_min)` gives its logarithm, which cannot overflow.
template <class Weight, class Real>
concept log_weight_for = requires(const Weight weight, const Real d) {
  { weight.log_weight(d, d) } -> std::convertible_to<Real>;
};

template <class Weight, class Real>
concept weight_for = log_weight_for<Weight, Real> || plain_weight_for<Weight, Real>;

template <class Weight>
concept lane_weight = weight_for<Weight, lanes<float, 1>>;

/// A weight in either form, written for any `Real` or for double alone. Two members are optional:
///   `falls()`      promises that it depends on d / d_min alone and never rises with it. The
///   library
///                  then bounds it, and a tree costs O(N²) in place of O(N³).
///   `classical()`  says that the closest pair always merges.
template <class Weight>
concept weight_policy = lane_weight<Weight> || weight_for<Weight, double>;

/// exp(−rigidity (d − d_min) / d_min), Eq. (1) of arXiv:1201.1914.
struct exponential_weight {
  double rigidity = 0.1;  ///< Any number; +∞ gives the classical tree.

  template <class Real>
  STOCHJET_INLINE Real log_weight(const Real& d, const Real& d_min) const {
    // Below this limit the farthest pair is certain anyway, and the product could overflow.
    return -max(rigidity, -1e100) * ((d - d_min) / d_min);
  }

  bool falls() const { return rigidity >= 0; }
  bool classical() const { return rigidity == detail::infinity; }

  void check() const {
    if (std::isnan(rigidity)) throw option_error("rigidity = nan is not a number");
  }
};

/// (d / d_min)^(−exponent).
struct power_law_weight {
  double exponent = 2;

  template <class Real>
  STOCHJET_INLINE Real log_weight(const Real& d, const Real& d_min) const {
    return -exponent * log(d / d_min);
  }

  bool falls() const { return exponent >= 0; }
  void check() const { detail::check_finite("power_law_weight: exponent", exponent); }
};

/// Turns a function of x = d / d_min that never rises into a weight with a bound.
template <class Function>
class falling {
 public:
  explicit falling(Function function) : function_(std::move(function)) {}

  template <class Real>
    requires std::invocable<const Function&, Real>
  STOCHJET_LAYER Real operator()(const Real& d, const Real& d_min) const {
    return function_(d / d_min);
  }

  static bool falls() { return true; }

 private:
  Function function_;
};

}  // namespace stochjet
