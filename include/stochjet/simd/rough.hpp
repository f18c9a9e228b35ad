#pragma once

#include <cstdint>
#include <limits>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>
#include <type_traits>

// Cheap functions that stay on one side of the true ones, for bounds. They follow the chords
// between powers of two, in double too, so that both precisions draw the same tree from the same
// numbers.

namespace stochjet::detail {

/// What doubling adds to the bits of a number.
template <class Real>
inline constexpr double octave = sizeof(typename Real::value_type) == 4 ? 0x1p23 : 0x1p52;

template <class Real>
using bits_of = std::conditional_t<octave<Real> == 0x1p23, std::int32_t, std::int64_t>;

/// At least 2^(−slope · (t − knee)) between 1 and 2⁻⁶⁰, where it stays. It is at most 6.5% more,
/// and at most 1.002. Nothing may be negative, nor slope · knee above 2,000 in float or 10¹² in
/// double.
template <lane_type Real>
class fade {
  using T = typename Real::value_type;
  static constexpr double large = std::numeric_limits<T>::max() / 4;
  static constexpr int exponent_bits = 8 * sizeof(T) + 1 - std::numeric_limits<T>::digits;
  /// Added to x, it leaves the bits of 2ˣ in the mantissa.
  static constexpr double shifter = (1 << exponent_bits) + std::numeric_limits<T>::max_exponent - 1;

 public:
  STOCHJET_INLINE fade(const Real& knee, const Real& slope)
      : slope_(min(slope, large)),
        knee_(min(knee, large)),
        end_(min(knee + 60 / slope_, large)),
        top_(slope_ * knee_ + (shifter + 1e-3)) {}

  STOCHJET_INLINE Real operator()(const Real& t) const {
    const Real shifted = top_ - slope_ * least(greatest(t, knee_), end_);
    return bits_as<T>(bits_as<std::make_unsigned_t<bits_of<Real>>>(shifted) << exponent_bits);
  }

 private:
  Real slope_;
  Real knee_;
  Real end_;
  Real top_;
};

/// At least 2ˣ, and at most 7% more for x in [−60, 127].
template <lane_type Real>
STOCHJET_INLINE Real exp2_above(const Real& x) {
  constexpr double bias = std::numeric_limits<typename Real::value_type>::max_exponent - 1;
  return bits_as<typename Real::value_type>(
      convert<bits_of<Real>>(min(max(x, -60) + (bias + 1e-4), 2 * bias + 1) * octave<Real>));
}

/// At most log₂ x, and at most 0.09 less, for normal x > 0.
template <lane_type Real>
STOCHJET_INLINE Real log2_below(const Real& x) {
  const auto from_one = bits_as<bits_of<Real>>(abs(x)) - bits_as<bits_of<Real>>(Real(1));
  return convert<typename Real::value_type>(from_one) * (1 / octave<Real>);
}

/// 1/x at the powers of two and straight between them, so at most 12.5% more, for normal x > 0 up
/// to 2¹²⁷, which gives exactly 0.
template <int Width>
STOCHJET_INLINE floats<Width> reciprocal_above(const floats<Width>& x) {
  return bits_as<float>(0x7f000000 - bits_as<std::int32_t>(x));
}

/// At most 1/√x, and at most 7% less, for normal x > 0: halving the bits halves the exponent.
template <lane_type Real>
STOCHJET_INLINE Real inverse_sqrt_below(const Real& x) {
  using bits = bits_of<Real>;
  constexpr double bias = std::numeric_limits<typename Real::value_type>::max_exponent - 1;
  constexpr auto start = static_cast<bits>((1.5 * bias - 0.125) * octave<Real>);
  return bits_as<typename Real::value_type>(start - (bits_as<bits>(x) >> 1));
}

}  // namespace stochjet::detail
