#pragma once

#include <array>
#include <cstddef>
#include <numbers>
#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>

namespace stochjet {
namespace detail {

/// The point from which a jet's rapidities and azimuths are counted. Small offsets keep the digits
/// in float that lab coordinates would lose.
struct frame {
  double rapidity = 0;
  double phi = 0;
  bool wraps = true;   ///< Whether differences must wrap in azimuth. Most jets span less than π.
  bool rests = false;  ///< Whether a pair is so close that they need the coordinates' rests.
};

/// An angle in [−3π, 3π], brought to [−π, π].
template <number Real>
STOCHJET_INLINE Real wrap_angle(const Real& angle) {
  constexpr double pi = std::numbers::pi;
  return select(angle > pi, angle - 2 * pi, select(angle < -pi, angle + 2 * pi, angle));
}

/// What is stored of a pseudojet.
template <number Real>
struct coordinates {
  Real pt;
  Real y;       ///< Rapidity, from the origin.
  Real phi;     ///< Azimuth, from the origin, in [−π, π].
  Real excess;  ///< mT − pT, which gives both mT and the mass with no cancellation.
  Real y_rest;  ///< What rounding took from `y`.
  Real phi_rest;
  Real beam;  ///< The beam distance, where the kernel has one.
};

template <lane_type Real>
STOCHJET_INLINE coordinates<Real> either(const typename Real::mask& condition,
                                         const coordinates<Real>& yes,
                                         const coordinates<Real>& no) {
  return {select(condition, yes.pt, no.pt),         select(condition, yes.y, no.y),
          select(condition, yes.phi, no.phi),       select(condition, yes.excess, no.excess),
          select(condition, yes.y_rest, no.y_rest), select(condition, yes.phi_rest, no.phi_rest),
          select(condition, yes.beam, no.beam)};
}

STOCHJET_HOST_DEVICE inline coordinates<double> coordinates_of(const four_momentum& p) {
  const double m2 = p.mass2();
  return {p.pt(), p.rapidity(), p.phi(), m2 == 0 ? 0 : m2 / (sqrt(p.pt2() + m2) + p.pt()), 0, 0, 0};
}

}  // namespace detail

/// A constituent or a merged pseudojet, as a policy sees it: in the lab frame, in the user's unit.
template <number Real>
class particle {
 public:
  explicit particle(const four_momentum& p)
    requires std::same_as<Real, double>
      : particle(detail::coordinates_of(p), {}) {}

  STOCHJET_INLINE particle(const detail::coordinates<Real>& at, const detail::frame& from)
      : at_(at), origin_(from) {}

  /// The same, with px, py, pz and E at hand.
  STOCHJET_INLINE particle(const detail::coordinates<Real>& at, const detail::frame& from,
                           const std::array<Real, 4>& momentum)
      : at_(at), momentum_(momentum), origin_(from), has_momentum_(true) {}

  STOCHJET_INLINE Real pt() const { return at_.pt; }
  STOCHJET_INLINE Real pt2() const { return at_.pt * at_.pt; }
  STOCHJET_INLINE Real mt() const { return at_.pt + at_.excess; }
  STOCHJET_INLINE Real mass2() const { return at_.excess * (at_.pt + mt()); }
  STOCHJET_INLINE Real mass() const { return sqrt(mass2()); }
  STOCHJET_INLINE Real rapidity() const { return at_.y + origin_.rapidity; }
  STOCHJET_INLINE Real phi() const { return detail::wrap_angle(at_.phi + origin_.phi); }

  STOCHJET_INLINE Real px() const { return has_momentum_ ? momentum_[0] : pt() * cos(phi()); }
  STOCHJET_INLINE Real py() const { return has_momentum_ ? momentum_[1] : pt() * sin(phi()); }

  STOCHJET_INLINE Real pz() const {
    if (has_momentum_) return momentum_[2];
    const Real growth = expm1(abs(rapidity()));
    const Real size = 0.5 * mt() * (growth + growth / (1 + growth));
    return select(rapidity() < 0, -size, size);
  }

  STOCHJET_INLINE Real e() const {
    if (has_momentum_) return momentum_[3];
    const Real growth = expm1(abs(rapidity()));
    return 0.5 * mt() * (1 + growth + 1 / (1 + growth));
  }

  STOCHJET_INLINE const detail::coordinates<Real>& coordinates() const { return at_; }
  STOCHJET_INLINE const detail::frame& origin() const { return origin_; }

  /// This one, or `other` in the lanes where the condition holds.
  template <class Mask>
  STOCHJET_INLINE particle unless(const Mask& condition, const particle& other) const {
    const auto at = detail::either(condition, other.at_, at_);
    if (!has_momentum_) return {at, origin_};
    return {at,
            origin_,
            {select(condition, other.px(), px()), select(condition, other.py(), py()),
             select(condition, other.pz(), pz()), select(condition, other.e(), e())}};
  }

  /// The particle of one tree, for a policy that takes plain numbers.
  particle<double> in_lane(int lane) const
    requires lane_type<Real>
  {
    const detail::coordinates<double> at{at_.pt[lane],     at_.y[lane],      at_.phi[lane],
                                         at_.excess[lane], at_.y_rest[lane], at_.phi_rest[lane],
                                         at_.beam[lane]};
    if (!has_momentum_) return {at, origin_};
    return {at, origin_, {px()[lane], py()[lane], pz()[lane], e()[lane]}};
  }

 private:
  detail::coordinates<Real> at_;
  std::array<Real, 4> momentum_{};
  detail::frame origin_;
  bool has_momentum_ = false;
};

// Differences between two particles of one jet. They keep more digits than a difference of
// `rapidity()` or `phi()` does.

template <number Real>
STOCHJET_INLINE Real delta_y(const particle<Real>& a, const particle<Real>& b) {
  const Real dy = a.coordinates().y - b.coordinates().y;
  if (!a.origin().rests) [[likely]]
    return dy;
  return dy + (a.coordinates().y_rest - b.coordinates().y_rest);
}

namespace detail {

template <number Real>
STOCHJET_INLINE Real unwrapped_delta_phi(const particle<Real>& a, const particle<Real>& b) {
  const Real dphi = a.coordinates().phi - b.coordinates().phi;
  if (!a.origin().rests) [[likely]]
    return dphi;
  return dphi + (a.coordinates().phi_rest - b.coordinates().phi_rest);
}

template <number Real>
STOCHJET_INLINE Real wrapped_delta_r2(const particle<Real>& a, const particle<Real>& b) {
  const Real dy = delta_y(a, b);
  const Real turn = abs(unwrapped_delta_phi(a, b));
  const Real dphi = least<Real>(2 * std::numbers::pi - turn, turn);
  return dy * dy + dphi * dphi;
}

}  // namespace detail

/// In [−π, π].
template <number Real>
STOCHJET_INLINE Real delta_phi(const particle<Real>& a, const particle<Real>& b) {
  const Real dphi = detail::unwrapped_delta_phi(a, b);
  if (!a.origin().wraps) [[likely]]
    return dphi;
  return detail::wrap_angle(dphi);
}

/// ΔR² = Δy² + Δφ².
template <number Real>
STOCHJET_INLINE Real delta_r2(const particle<Real>& a, const particle<Real>& b) {
  if (a.origin().wraps) [[unlikely]]
    return detail::wrapped_delta_r2(a, b);
  const Real dy = delta_y(a, b);
  const Real dphi = detail::unwrapped_delta_phi(a, b);
  return dy * dy + dphi * dphi;
}

}  // namespace stochjet
