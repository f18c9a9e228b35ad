#pragma once

#include <concepts>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>

namespace stochjet {

/// `distance(a, b)` takes two `particle<Real>` and gives a `Real`.
template <class Distance, class Real>
concept distance_for = requires(const Distance distance, const particle<Real> a) {
  { distance(a, a) } -> std::convertible_to<Real>;
};

template <class Distance>
concept lane_distance = distance_for<Distance, lanes<float, 1>>;

/// A symmetric, finite, non-negative distance, written for any `Real` or for double alone.
template <class Distance>
concept distance_policy = lane_distance<Distance> || distance_for<Distance, double>;

/// `distance.beam(a)` gives the distance of a `particle<Real>` to the beam.
template <class Distance, class Real>
concept beam_distance_for = requires(const Distance distance, const particle<Real> a) {
  { distance.beam(a) } -> std::convertible_to<Real>;
};

/// A distance that can find jets or subjets of a given radius.
template <class Distance>
concept beam_distance_policy =
    (lane_distance<Distance> && beam_distance_for<Distance, lanes<float, 1>>) ||
    (distance_for<Distance, double> && beam_distance_for<Distance, double>);

/// ΔR², Eq. (2) of arXiv:1201.1914.
struct cambridge_aachen {
  static constexpr bool reads_components = false;
  static constexpr bool follows_beam = true;

  template <class Real>
  STOCHJET_INLINE Real operator()(const particle<Real>& a, const particle<Real>& b) const {
    return delta_r2(a, b);
  }

  template <class Real>
  STOCHJET_INLINE Real beam(const particle<Real>& /*a*/) const {
    return 1;
  }
};

/// min(pT²) ΔR², Eq. (2) of arXiv:1201.1914.
struct kt {
  static constexpr bool reads_components = false;
  static constexpr bool follows_beam = true;

  template <class Real>
  STOCHJET_INLINE Real operator()(const particle<Real>& a, const particle<Real>& b) const {
    const Real softer = min(a.pt(), b.pt());
    return softer * softer * delta_r2(a, b);
  }

  template <class Real>
  STOCHJET_INLINE Real beam(const particle<Real>& a) const {
    return a.pt2();
  }
};

/// min(1/pT²) ΔR².
struct anti_kt {
  static constexpr bool reads_components = false;
  static constexpr bool follows_beam = true;

  template <class Real>
  STOCHJET_INLINE Real operator()(const particle<Real>& a, const particle<Real>& b) const {
    return min(beam(a), beam(b)) * delta_r2(a, b);
  }

  template <class Real>
  STOCHJET_INLINE Real beam(const particle<Real>& a) const {
    return 1 / a.pt2();
  }
};

/// min(pT^2p) ΔR²: p = 1 is kT, 0 is Cambridge/Aachen and −1 is anti-kT.
struct generalised_kt {
  static constexpr bool reads_components = false;
  static constexpr bool follows_beam = true;
  double p = 1;

  template <class Real>
  STOCHJET_INLINE Real operator()(const particle<Real>& a, const particle<Real>& b) const {
    return pow(p < 0 ? max(a.pt(), b.pt()) : min(a.pt(), b.pt()), 2 * p) * delta_r2(a, b);
  }

  template <class Real>
  STOCHJET_INLINE Real beam(const particle<Real>& a) const {
    return pow(a.pt(), 2 * p);
  }

  void check() const { detail::check_finite("generalised_kt: p", p); }
};

/// pTmin^softer · pTmax^harder · ΔR², the distance of the Q-jets authors' FastJet plugin.
struct pt_powers {
  static constexpr bool reads_components = false;
  double softer = 0;
  double harder = 0;

  template <class Real>
  STOCHJET_INLINE Real operator()(const particle<Real>& a, const particle<Real>& b) const {
    return pow(min(a.pt(), b.pt()), softer) * pow(max(a.pt(), b.pt()), harder) * delta_r2(a, b);
  }

  void check() const {
    detail::check_finite("pt_powers: softer", softer);
    detail::check_finite("pt_powers: harder", harder);
  }
};

}  // namespace stochjet
