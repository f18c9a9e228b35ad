#pragma once

#include <algorithm>
#include <cmath>
#include <stochjet/simd/config.hpp>

namespace stochjet {

/// A four-momentum in any one unit.
struct four_momentum {
  double px = 0;
  double py = 0;
  double pz = 0;
  double e = 0;

  STOCHJET_HOST_DEVICE double pt2() const { return px * px + py * py; }
  STOCHJET_HOST_DEVICE double pt() const { return std::sqrt(pt2()); }
  STOCHJET_HOST_DEVICE double p() const { return std::sqrt(pt2() + pz * pz); }

  /// The azimuth, in [−π, π].
  STOCHJET_HOST_DEVICE double phi() const { return std::atan2(py, px); }

  /// Never negative, and exactly 0 when `e` is `p()`.
  STOCHJET_HOST_DEVICE double mass2() const {
    const double momentum = p();
    return std::max(0.0, (e - momentum) * (e + momentum));
  }

  STOCHJET_HOST_DEVICE double mass() const { return std::sqrt(mass2()); }

  /// Taken from E + |pz| and the transverse mass, because E − |pz| cancels on forward particles.
  STOCHJET_HOST_DEVICE double rapidity() const {
    if (pz == 0) return 0;
    return std::copysign(std::log((e + std::abs(pz)) / std::sqrt(pt2() + mass2())), pz);
  }

  STOCHJET_HOST_DEVICE four_momentum& operator+=(const four_momentum& other) {
    px += other.px;
    py += other.py;
    pz += other.pz;
    e += other.e;
    return *this;
  }

  friend STOCHJET_HOST_DEVICE four_momentum operator+(four_momentum a, const four_momentum& b) {
    return a += b;
  }

  friend STOCHJET_HOST_DEVICE four_momentum operator*(double factor, const four_momentum& p) {
    return {factor * p.px, factor * p.py, factor * p.pz, factor * p.e};
  }

  friend bool operator==(const four_momentum&, const four_momentum&) = default;
};

}  // namespace stochjet
