#pragma once

#include <stochjet/cluster/distance.hpp>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/cluster/veto.hpp>
#include <stochjet/cluster/weight.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>

// The kernel calls policies through these, which hide whether one takes lanes or plain numbers.

namespace stochjet::detail {

/// Calls a policy for plain numbers. It stays out of line, so that it has one compiled form, and
/// one rounding, whichever instruction set the kernel runs on.
template <class Result, class Function>
STOCHJET_OUTLINE void fill_lanes(Result& result, const Function& of_lane) {
  for (int lane = 0; lane < Result::width; ++lane) {
    result.set(lane, static_cast<typename Result::value_type>(of_lane(lane)));
  }
}

template <distance_policy Distance, lane_type Real>
STOCHJET_LAYER Real call_distance(const Distance& distance, const particle<Real>& a,
                                  const particle<Real>& b) {
  if constexpr (lane_distance<Distance>) {
    return distance(a, b);
  } else {
    static_assert(Real::width == 1, "a distance for plain numbers runs one tree at a time");
    return distance(a.in_lane(0), b.in_lane(0));
  }
}

/// Whether the weight is given as its logarithm.
template <class Weight>
concept logarithmic = log_weight_for<Weight, lanes<float, 1>> ||
                      (!lane_weight<Weight> && log_weight_for<Weight, double>);

template <weight_policy Weight, number Real>
STOCHJET_LAYER Real weight_as_given(const Weight& weight, const Real& d, const Real& d_min) {
  if constexpr (logarithmic<Weight>) {
    return weight.log_weight(d, d_min);
  } else {
    return weight(d, d_min);
  }
}

/// The weight, or its logarithm if it is `logarithmic`, in at least the `wanted` lanes.
template <weight_policy Weight, lane_type Real>
STOCHJET_LAYER Real call_weight(const Weight& weight, const Real& d, const Real& d_min,
                                [[maybe_unused]] const typename Real::mask& wanted = true) {
  if constexpr (lane_weight<Weight>) {
    return weight_as_given(weight, d, d_min);
  } else {
    Real result;
    fill_lanes(result, [&weight, d, d_min, wanted](int lane) {
      return wanted[lane] ? weight_as_given<Weight, double>(weight, d[lane], d_min[lane]) : 0;
    });
    return result;
  }
}

template <veto_policy Veto, lane_type Real>
STOCHJET_LAYER typename Real::mask call_veto(const Veto& veto, const merger<Real>& pair) {
  if constexpr (lane_veto<Veto>) {
    return veto(pair);
  } else {
    typename Real::index vetoed;
    fill_lanes(vetoed, [&veto, pair](int lane) -> bool {
      return veto(merger<double>{pair.harder.in_lane(lane), pair.softer.in_lane(lane),
                                 pair.merged.in_lane(lane), pair.jet});
    });
    return vetoed != 0;
  }
}

/// Whether to keep px, py, pz and E beside each pseudojet. It affects speed only.
template <class Distance>
inline constexpr bool reads_components = !requires { requires !Distance::reads_components; };

template <class Policy>
void check_policy(const Policy& policy) {
  if constexpr (requires { policy.check(); }) policy.check();
}

}  // namespace stochjet::detail
