#pragma once

#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/distance.hpp>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>

// The beam is one more pseudojet, in row 0 and of infinite pT. Its distance to another is that
// one's beam distance, and it prunes whatever it is drawn with. So every sampler serves whole
// events as it is, and every interpretation has as many steps as every other.

namespace stochjet::detail {

/// Whether a pair's distance is the lesser of its beam distances times ΔR². It affects speed only.
template <class Distance>
inline constexpr bool follows_beam = requires { requires Distance::follows_beam; };

template <class Distance>
struct with_beam {
  static constexpr bool reads_components = detail::reads_components<Distance>;

  Distance distance;
  double radius = 1;

  /// Between two pseudojets, before it is divided by the radius².
  template <class Real>
    requires distance_for<Distance, Real> && beam_distance_for<Distance, Real>
  STOCHJET_LAYER Real operator()(const particle<Real>& a, const particle<Real>& b) const {
    if constexpr (follows_beam<Distance>) {
      return least(a.coordinates().beam, b.coordinates().beam) * wrapped_delta_r2(a, b);
    } else {
      return distance(a, b);
    }
  }

  template <lane_type Real>
  STOCHJET_LAYER Real beam(const particle<Real>& a) const {
    if constexpr (lane_distance<with_beam>) {
      return distance.beam(a);
    } else {
      return distance.beam(a.in_lane(0));
    }
  }

  void check() const { check_policy(distance); }
};

template <class Distance>
inline constexpr bool has_beam = false;

template <class Distance>
inline constexpr bool has_beam<with_beam<Distance>> = true;

inline void add_beam(jet_leaves& jet) {
  if (jet.leaves.empty()) return;
  if (jet.unmerged.empty()) jet.unmerged = jet.leaves;
  jet.leaves.insert(jet.leaves.begin(), {.momentum = {}, .at = {infinity, 0, 0, 0, 0, 0, 0}});
  jet.has_beam = true;
}

}  // namespace stochjet::detail
