#pragma once

#include <stochjet/cluster/particle.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>

namespace stochjet::detail {

/// The sum of two four-momenta (the E scheme), as a shift from the harder one. Every term is
/// positive or proportional to the pair's separation, so that close pairs keep their precision.
template <lane_type Real>
STOCHJET_LAYER coordinates<Real> recombine(const particle<Real>& harder,
                                           const particle<Real>& softer) {
  const coordinates<Real>& a = harder.coordinates();
  const coordinates<Real>& b = softer.coordinates();
  const Real unit = 1 / a.pt;

  const Real half_angle = 0.5 * delta_phi(softer, harder);
  const Real sine = sin_of_acute(half_angle);
  const Real cosine = cos_of_acute(half_angle);
  const Real pt_b = b.pt * unit;
  const Real along = (a.pt - b.pt) * unit + 2 * pt_b * cosine * cosine;
  const Real across = 2 * pt_b * sine * cosine;
  const Real pt = sqrt(along * along + across * across + 1e-36);
  const Real turn = acute_angle(across, along, pt) + a.phi_rest;

  const Real dy = delta_y(softer, harder);
  const Real excess_a = a.excess * unit;
  const Real excess_b = b.excess * unit;
  const Real mt_a = 1 + excess_a;
  const Real mt_b = pt_b + excess_b;
  const Real rise = expm1(abs(dy));
  const Real shrink = 1 / (1 + rise);
  const Real fall = rise * shrink;
  const Real backward = mt_a + mt_b * shrink;
  const Real surplus = mt_b * (rise + fall);
  const Real shift = 0.5 * log1p(surplus / backward);

  const Real mass2 = excess_a * (1 + mt_a) + excess_b * (pt_b + mt_b) +
                     2 * (excess_a * mt_b + excess_b) + mt_a * mt_b * rise * fall +
                     4 * pt_b * sine * sine;
  const Real mt = sqrt(backward * (backward + surplus));
  const Real move = select(dy < 0, -shift, shift) + a.y_rest;
  const Real y = a.y + move;
  const Real phi = a.phi + turn;
  return {.pt = pt * a.pt,
          .y = y,
          .phi = harder.origin().wraps ? wrap_angle(phi) : phi,
          .excess = mass2 / (mt + pt) * a.pt,
          .y_rest = move - (y - a.y),
          .phi_rest = turn - (phi - a.phi),
          .beam = 0};
}

}  // namespace stochjet::detail
