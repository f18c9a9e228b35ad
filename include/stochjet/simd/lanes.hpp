#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/registers.hpp>
#include <stochjet/simd/x86.hpp>
#include <type_traits>

namespace stochjet {

template <class T>
concept arithmetic = std::is_arithmetic_v<T>;

// The stated alignment and the hand-written copy constructor make every compiler pass these two
// types in memory. Passed in registers, they would be read wrongly by a function that was compiled
// for another target: at -O0, or in a program that links files built with and without -mavx2.

/// The result of comparing lanes: one truth value per tree.
template <int Width>
struct alignas(sizeof(typename detail::instructions<Width>::mask)) lane_mask {
  using isa = detail::instructions<Width>;
  typename isa::mask raw{};

  lane_mask() = default;
  STOCHJET_INLINE lane_mask(const lane_mask& other) : raw(other.raw) {}  // NOLINT(*-equals-default)
  lane_mask& operator=(const lane_mask&) = default;
  ~lane_mask() = default;

  STOCHJET_INLINE lane_mask(std::same_as<bool> auto value) {
    if (value) isa::invert(raw, raw);
  }

  STOCHJET_INLINE bool operator[](int lane) const { return isa::test(raw, lane); }

  friend STOCHJET_INLINE lane_mask operator&&(const lane_mask& a, const lane_mask& b) {
    lane_mask result = a;
    result.raw &= b.raw;
    return result;
  }

  friend STOCHJET_INLINE lane_mask operator||(const lane_mask& a, const lane_mask& b) {
    lane_mask result = a;
    result.raw |= b.raw;
    return result;
  }

  friend STOCHJET_INLINE lane_mask operator!(const lane_mask& m) {
    lane_mask result;
    isa::invert(result.raw, m.raw);
    return result;
  }
};

#define STOCHJET_LANE_OPERATOR(op)                                           \
  friend STOCHJET_INLINE lanes operator op(const lanes& a, const lanes& b) { \
    lanes result;                                                            \
    result.raw = a.raw op b.raw;                                             \
    return result;                                                           \
  }                                                                          \
  STOCHJET_INLINE lanes& operator op##=(const lanes & other) { return *this = *this op other; }

#define STOCHJET_LANE_COMPARISON(op, instruction, first, second)            \
  friend STOCHJET_INLINE mask operator op(const lanes& a, const lanes& b) { \
    mask result;                                                            \
    isa::instruction(result.raw, (first).raw, (second).raw);                \
    return result;                                                          \
  }

// Anything converts to a PseudoJet, so after `using namespace fastjet` its operators with a double
// would be as good a match as those that convert the number to lanes.
#define STOCHJET_WITH_NUMBER(Result, op)                                \
  template <arithmetic Number>                                          \
  friend STOCHJET_INLINE Result operator op(const lanes& a, Number b) { \
    return a op lanes(b);                                               \
  }                                                                     \
  template <arithmetic Number>                                          \
  friend STOCHJET_INLINE Result operator op(Number a, const lanes& b) { \
    return lanes(a) op b;                                               \
  }

/// One number per tree, for `Width` trees that grow side by side. It has the operators of `T`, and
/// any plain number converts to it.
template <arithmetic T, int Width>
struct alignas(sizeof(T) * Width) lanes {
  using value_type = T;
  using mask = lane_mask<Width>;
  using index = lanes<std::int32_t, Width>;
  using isa = detail::instructions<Width>;
  static constexpr int width = Width;

  detail::register_t<T, Width> raw{};

  lanes() = default;
  STOCHJET_INLINE lanes(const lanes& other) : raw(other.raw) {}  // NOLINT(*-equals-default)
  ~lanes() = default;

  /// A defaulted one copies through the stack.
  STOCHJET_INLINE lanes& operator=(
      const lanes& other) {  // NOLINT(*-equals-default, *-self-assignment)
    raw = other.raw;
    return *this;
  }

  STOCHJET_INLINE lanes(arithmetic auto value) { isa::broadcast(raw, static_cast<T>(value)); }

  STOCHJET_INLINE T operator[](int lane) const { return isa::element(raw, lane); }
  STOCHJET_INLINE void set(int lane, T value) { isa::set_element(raw, lane, value); }

  STOCHJET_LANE_OPERATOR(+)
  STOCHJET_LANE_OPERATOR(-)
  STOCHJET_LANE_OPERATOR(*)
  STOCHJET_LANE_OPERATOR(/)
  STOCHJET_LANE_OPERATOR(&)
  STOCHJET_LANE_OPERATOR(|)
  STOCHJET_LANE_OPERATOR(^)

  STOCHJET_LANE_COMPARISON(<, less, a, b)
  STOCHJET_LANE_COMPARISON(>, less, b, a)
  STOCHJET_LANE_COMPARISON(<=, less_equal, a, b)
  STOCHJET_LANE_COMPARISON(>=, less_equal, b, a)
  STOCHJET_LANE_COMPARISON(==, equal, a, b)

  friend STOCHJET_INLINE mask operator!=(const lanes& a, const lanes& b) { return !(a == b); }

  STOCHJET_WITH_NUMBER(lanes, *)
  STOCHJET_WITH_NUMBER(lanes, /)
  STOCHJET_WITH_NUMBER(mask, ==)
  STOCHJET_WITH_NUMBER(mask, !=)

  friend STOCHJET_INLINE lanes operator-(const lanes& a) {
    lanes result;
    result.raw = -a.raw;
    return result;
  }

  friend STOCHJET_INLINE lanes operator<<(const lanes& a, int bits) {
    lanes result;
    result.raw = a.raw << bits;
    return result;
  }

  friend STOCHJET_INLINE lanes operator>>(const lanes& a, int bits) {
    lanes result;
    result.raw = a.raw >> bits;
    return result;
  }
};

#undef STOCHJET_LANE_OPERATOR
#undef STOCHJET_LANE_COMPARISON
#undef STOCHJET_WITH_NUMBER

template <class T>
concept lane_type = std::same_as<T, lanes<typename T::value_type, T::width>>;

/// What generic code computes with: lanes, or a plain number.
template <class T>
concept number = arithmetic<T> || lane_type<T>;

template <int Width>
STOCHJET_INLINE bool any(const lane_mask<Width>& condition) {
  return detail::instructions<Width>::any(condition.raw);
}

/// `condition ? yes : no` in each lane. One of the two may be a plain number.
template <class T, int Width>
STOCHJET_INLINE lanes<T, Width> select(const lane_mask<Width>& condition,
                                       const lanes<T, Width>& yes, const lanes<T, Width>& no) {
  lanes<T, Width> result;
  detail::instructions<Width>::select(result.raw, condition.raw, yes.raw, no.raw);
  return result;
}

// Plain numbers go by value, since a GPU cannot refer to the host's constants.

template <class T, int Width, arithmetic No>
STOCHJET_INLINE lanes<T, Width> select(const lane_mask<Width>& condition,
                                       const lanes<T, Width>& yes, No no) {
  return select(condition, yes, lanes<T, Width>(no));
}

template <class T, int Width, arithmetic Yes>
STOCHJET_INLINE lanes<T, Width> select(const lane_mask<Width>& condition, Yes yes,
                                       const lanes<T, Width>& no) {
  return select(condition, lanes<T, Width>(yes), no);
}

template <arithmetic Yes, arithmetic No>
constexpr auto select(bool condition, Yes yes, No no) {
  return condition ? yes : no;
}

namespace detail {

/// The same bits as another type of the same size.
template <arithmetic To, class From, int Width>
STOCHJET_INLINE lanes<To, Width> bits_as(const lanes<From, Width>& from) {
  static_assert(sizeof(To) == sizeof(From));
  lanes<To, Width> result;
  if constexpr (Width == 1) {
    std::memcpy(&result.raw, &from.raw, sizeof(To));
  } else {
    result.raw = register_t<To, Width>(from.raw);
  }
  return result;
}

/// `static_cast` in each lane; the values must be in the range of `To`.
template <arithmetic To, class From, int Width>
STOCHJET_INLINE lanes<To, Width> convert(const lanes<From, Width>& from) {
  lanes<To, Width> result;
  if constexpr (Width == 1) {
    result.raw = static_cast<To>(from.raw);
  } else {
#ifdef STOCHJET_VECTORS
    result.raw = __builtin_convertvector(from.raw, register_t<To, Width>);
#endif
  }
  return result;
}

/// `sum + term` where the condition holds, and `sum` elsewhere.
template <class T, int Width>
STOCHJET_INLINE lanes<T, Width> add_if(const lane_mask<Width>& condition,
                                       const lanes<T, Width>& sum, const lanes<T, Width>& term) {
  // With mask registers it is one instruction. Without, the selection is kept off the sum's chain.
  if constexpr (Width == 16) return select(condition, sum + term, sum);
  return sum + select(condition, term, 0);
}

/// `count + 1` where the condition holds, and `count` elsewhere.
template <int Width>
STOCHJET_INLINE lanes<std::int32_t, Width> count_if(const lane_mask<Width>& condition,
                                                    const lanes<std::int32_t, Width>& count) {
  if constexpr (std::is_integral_v<decltype(condition.raw)>) {
    return add_if(condition, count, lanes<std::int32_t, Width>(1));
  } else {
    lanes<std::int32_t, Width> result;
    result.raw = count.raw - condition.raw;
    return result;
  }
}

}  // namespace detail
}  // namespace stochjet
