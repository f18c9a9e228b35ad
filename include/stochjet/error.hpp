#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

namespace stochjet {

/// The base of every exception that the library raises itself.
struct error : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// A jet that cannot be clustered: an unphysical particle, or too many of them.
struct input_error : error {
  using error::error;
};

/// An option, or a parameter of a built-in policy, that makes no sense.
struct option_error : error {
  using error::error;
};

/// A policy that returned a value which its concept rules out.
struct policy_error : error {
  using error::error;
};

/// A GPU that is missing, or that failed.
struct device_error : error {
  using error::error;
};

namespace detail {

inline std::string text_of(std::string_view text) { return std::string(text); }

inline std::string text_of(std::integral auto number) { return std::to_string(number); }

inline std::string text_of(double number) {
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%g", number);
  return {digits.data(), static_cast<std::size_t>(length)};
}

template <class... Parts>
[[gnu::cold]] std::string message(const Parts&... parts) {
  std::string text;
  ((text += text_of(parts)), ...);
  return text;
}

/// "jet 17, particle 4: …" or "jet 17: …".
inline std::string located(const char* whole, std::integral auto number, std::string_view cause) {
  return message(whole, " ", number, cause.starts_with("particle") ? ", " : ": ", cause);
}

inline void check_finite(const char* name, double value) {
  if (!std::isfinite(value)) throw option_error(message(name, " = ", value, " is not finite"));
}

inline void check_within(const char* name, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw option_error(message(name, " = ", value, " is not in [", low, ", ", high, "]"));
}

}  // namespace detail
}  // namespace stochjet
