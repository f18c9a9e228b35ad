#pragma once

#include <cstdint>
#include <cstring>
#include <stochjet/error.hpp>

// These look at the bits, so that they survive a user's -ffast-math.

namespace stochjet::detail {

inline constexpr std::uint64_t bits_of_infinity = 0x7ff0000000000000U;

inline std::uint64_t bits_of(double x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &x, sizeof x);
  return bits;
}

inline bool is_finite(double x) { return bits_of(x) << 1 < bits_of_infinity << 1; }
inline bool is_nan(double x) { return bits_of(x) << 1 > bits_of_infinity << 1; }

inline void check_finite(const char* name, double value) {
  if (!is_finite(value)) throw option_error(message(name, " = ", value, " is not finite"));
}

}  // namespace stochjet::detail
