#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numbers>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>

// Functions of lanes. In float they use only operations that IEEE 754 rounds in one way, so every
// width and every processor gives the same bits. Double has one lane, and calls the C library.

namespace stochjet {

using std::abs;
using std::cos;
using std::exp;
using std::expm1;
using std::log;
using std::log1p;
using std::max;
using std::min;
using std::pow;
using std::sin;
using std::sqrt;

/// `a < b ? a : b`, so a NaN on either side gives `b`.
template <class T, int Width>
STOCHJET_INLINE lanes<T, Width> min(const lanes<T, Width>& a, const lanes<T, Width>& b) {
  lanes<T, Width> result;
  detail::instructions<Width>::min(result.raw, a.raw, b.raw);
  return result;
}

/// `a > b ? a : b`, so a NaN on either side gives `b`.
template <class T, int Width>
STOCHJET_INLINE lanes<T, Width> max(const lanes<T, Width>& a, const lanes<T, Width>& b) {
  lanes<T, Width> result;
  detail::instructions<Width>::max(result.raw, a.raw, b.raw);
  return result;
}

template <lane_type Lanes, arithmetic Number>
STOCHJET_INLINE Lanes min(const Lanes& a, Number b) {
  return min(a, Lanes(b));
}

template <lane_type Lanes, arithmetic Number>
STOCHJET_INLINE Lanes min(Number a, const Lanes& b) {
  return min(Lanes(a), b);
}

template <lane_type Lanes, arithmetic Number>
STOCHJET_INLINE Lanes max(const Lanes& a, Number b) {
  return max(a, Lanes(b));
}

template <lane_type Lanes, arithmetic Number>
STOCHJET_INLINE Lanes max(Number a, const Lanes& b) {
  return max(Lanes(a), b);
}

template <std::floating_point T, int Width>
STOCHJET_INLINE lanes<T, Width> sqrt(const lanes<T, Width>& x) {
  lanes<T, Width> result;
  detail::instructions<Width>::sqrt(result.raw, x.raw);
  return result;
}

namespace detail {

template <int Width>
using floats = lanes<float, Width>;
using one_double = lanes<double, 1>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// c₀ + c₁ x + c₂ x² + …, two terms at a time, which halves the chain of dependent operations.
template <class Real>
STOCHJET_INLINE Real polynomial(const Real& /*x*/, double c0) {
  return c0;
}

template <class Real, class... Rest>
STOCHJET_INLINE Real polynomial(const Real& x, double c0, double c1, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0 + c1 * x;
  } else {
    return (c0 + c1 * x) + (x * x) * polynomial(x, rest...);
  }
}

/// The nearest integer to x, for |x| < 2²². NaN gives an arbitrary one.
template <int Width>
STOCHJET_INLINE typename floats<Width>::index nearest_integer(const floats<Width>& x) {
  const auto limited = min(max(x, -0x1p22), 0x1p22);
  return convert<std::int32_t>(limited + select(x < 0, floats<Width>(-0.5), 0.5));
}

/// eˣ as scale · (1 + excess), for x in the range of float's logarithm.
template <int Width>
struct exponential_parts {
  floats<Width> scale, excess;

  STOCHJET_INLINE explicit exponential_parts(const floats<Width>& x) {
    const auto limited = min(max(x, -87), 88);
    const auto biased = convert<std::int32_t>(limited * std::numbers::log2e + 127.5);
    const auto k = convert<float>(biased - 127);
    // ln 2 in two parts, of which the first multiplies exactly.
    const auto r = (x - k * 0.6875) - k * (std::numbers::ln2 - 0.6875);
    scale = bits_as<float>(biased << 23);
    excess = r + r * r * polynomial(r, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040);
  }
};

/// ln x for normal x > 0, given also x − 1, which the caller may know more precisely.
template <int Width>
STOCHJET_INLINE floats<Width> log_of_positive(const floats<Width>& x, const floats<Width>& less_1) {
  constexpr std::int32_t bits_of_sqrt_half = 0x3f3504f3;
  const auto bits = bits_as<std::int32_t>(x) & 0x7fffffff;
  const auto exponent = (bits - bits_of_sqrt_half) >> 23;
  const auto f = select(exponent == 0, less_1, bits_as<float>(bits - (exponent << 23)) - 1);
  const auto s = f / (2 + f);
  return convert<float>(exponent) * std::numbers::ln2 +
         s * polynomial(s * s, 2., 2. / 3, 2. / 5, 2. / 7, 2. / 9);
}

/// `value` where the logarithm's argument x is in range, and the limit or NaN elsewhere.
template <int Width>
STOCHJET_INLINE floats<Width> log_in_range(const floats<Width>& x, const floats<Width>& value) {
  const auto outside = select(x < 0, not_a_number, select(x < 1, -infinity, x));
  return select(x >= std::numeric_limits<float>::min() && x < infinity, value, outside);
}

/// Sine and cosine for |x| ≤ π/2.
template <int Width>
STOCHJET_INLINE floats<Width> sin_of_acute(const floats<Width>& x) {
  return x * polynomial(x * x, 1., -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800,
                        1. / 6227020800);
}

template <int Width>
STOCHJET_INLINE floats<Width> cos_of_acute(const floats<Width>& x) {
  return polynomial(x * x, 1., -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800,
                    1. / 479001600);
}

/// x as an acute angle plus a multiple of π, whose parity gives `sign`.
template <int Width>
struct reduced_angle {
  floats<Width> acute, sign;

  STOCHJET_INLINE explicit reduced_angle(const floats<Width>& x) {
    const auto half_turns = nearest_integer(x * std::numbers::inv_pi);
    const auto k = convert<float>(half_turns);
    acute = (x - k * 3.140625) - k * (std::numbers::pi - 3.140625);
    sign = convert<float>(1 - 2 * (half_turns & 1));
  }
};

/// atan2(y, x) for x ≥ 0, given the radius. Halving the angle twice shortens the series.
template <int Width>
STOCHJET_INLINE floats<Width> acute_angle(const floats<Width>& y, const floats<Width>& x,
                                          const floats<Width>& radius) {
  const auto half = x + radius;
  const auto t = y / (half + sqrt(half * half + y * y));
  return t * polynomial(t * t, 4., -4. / 3, 4. / 5, -4. / 7, 4. / 9, -4. / 11, 4. / 13, -4. / 15);
}

/// `min` and `max` where `b` is not negative, and a NaN may give either side. Such floats are in
/// the order of their bits, and integers have the units that adding floats leaves idle.
template <number Real>
STOCHJET_INLINE Real least(const Real& a, const Real& b) {
  if constexpr (requires { requires Real::width > 1; }) {
    return bits_as<float>(min(bits_as<std::int32_t>(a), bits_as<std::int32_t>(b)));
  } else {
    return min(a, b);
  }
}

template <number Real>
STOCHJET_INLINE Real greatest(const Real& a, const Real& b) {
  if constexpr (requires { requires Real::width > 1; }) {
    return bits_as<float>(max(bits_as<std::int32_t>(a), bits_as<std::int32_t>(b)));
  } else {
    return max(a, b);
  }
}

STOCHJET_HOST_DEVICE inline one_double sin_of_acute(const one_double& x) { return std::sin(x.raw); }
STOCHJET_HOST_DEVICE inline one_double cos_of_acute(const one_double& x) { return std::cos(x.raw); }

STOCHJET_HOST_DEVICE inline one_double acute_angle(const one_double& y, const one_double& x,
                                                   const one_double& /*radius*/) {
  return std::atan(y.raw / (x.raw + 1e-300));
}

}  // namespace detail

template <int Width>
STOCHJET_INLINE lanes<float, Width> abs(const lanes<float, Width>& x) {
  return detail::bits_as<float>(detail::bits_as<std::int32_t>(x) & 0x7fffffff);
}

template <int Width>
STOCHJET_INLINE lanes<float, Width> exp(const lanes<float, Width>& x) {
  const detail::exponential_parts<Width> e(x);
  return select(x < -87, 0, select(x > 88, detail::infinity, e.scale * (1 + e.excess)));
}

template <int Width>
STOCHJET_INLINE lanes<float, Width> expm1(const lanes<float, Width>& x) {
  const detail::exponential_parts<Width> e(x);
  return select(x < -87, -1, select(x > 88, detail::infinity, e.scale * e.excess + (e.scale - 1)));
}

template <int Width>
STOCHJET_INLINE lanes<float, Width> log(const lanes<float, Width>& x) {
  return detail::log_in_range(x, detail::log_of_positive(x, x - 1));
}

template <int Width>
STOCHJET_INLINE lanes<float, Width> log1p(const lanes<float, Width>& x) {
  return detail::log_in_range(1 + x, detail::log_of_positive(1 + x, x));
}

template <int Width>
STOCHJET_INLINE lanes<float, Width> sin(const lanes<float, Width>& x) {
  const detail::reduced_angle<Width> angle(x);
  return angle.sign * detail::sin_of_acute(angle.acute);
}

template <int Width>
STOCHJET_INLINE lanes<float, Width> cos(const lanes<float, Width>& x) {
  const detail::reduced_angle<Width> angle(x);
  return angle.sign * detail::cos_of_acute(angle.acute);
}

STOCHJET_HOST_DEVICE inline lanes<double, 1> abs(const lanes<double, 1>& x) {
  return std::abs(x.raw);
}
/// The C library is slow to report an underflow.
STOCHJET_HOST_DEVICE inline lanes<double, 1> exp(const lanes<double, 1>& x) {
  return x.raw < -746 ? 0 : std::exp(x.raw);
}
STOCHJET_HOST_DEVICE inline lanes<double, 1> expm1(const lanes<double, 1>& x) {
  return std::expm1(x.raw);
}
STOCHJET_HOST_DEVICE inline lanes<double, 1> log(const lanes<double, 1>& x) {
  return std::log(x.raw);
}
STOCHJET_HOST_DEVICE inline lanes<double, 1> log1p(const lanes<double, 1>& x) {
  return std::log1p(x.raw);
}
STOCHJET_HOST_DEVICE inline lanes<double, 1> sin(const lanes<double, 1>& x) {
  return std::sin(x.raw);
}
STOCHJET_HOST_DEVICE inline lanes<double, 1> cos(const lanes<double, 1>& x) {
  return std::cos(x.raw);
}

/// xᵖ. The base must not be negative unless the exponent is 0, 1, ±2 or −1, which need no
/// logarithm.
template <std::floating_point T, int Width>
STOCHJET_INLINE lanes<T, Width> pow(const lanes<T, Width>& x, double exponent) {
  if (exponent == 0) return 1;
  if (exponent == 2) return x * x;
  if (exponent == -2) return 1 / (x * x);
  if (exponent == 1) return x;
  if (exponent == -1) return 1 / x;
  return exp(exponent * log(x));
}

}  // namespace stochjet
