#pragma once

#include <cmath>
#include <cstdint>
#include <stochjet/simd/config.hpp>
#include <type_traits>

namespace stochjet::detail {

template <class T, int Width>
struct vector_register;

template <class T>
struct vector_register<T, 1> {
  using type = T;
};

#ifdef STOCHJET_VECTORS
template <class T, int Width>
struct vector_register {
  using type __attribute__((vector_size(sizeof(T) * Width))) = T;
};
#endif

template <class T, int Width>
using register_t = typename vector_register<T, Width>::type;

/// The operations whose best form depends on the instruction set, in a form that suits any.
/// Registers cross these functions by reference only: by value, their calling convention would
/// depend on the target that the caller was compiled for.
template <int Width>
struct portable_instructions {
  using mask = std::conditional_t<Width == 1, bool, register_t<std::int32_t, Width>>;

  template <class Register>
  static STOCHJET_INLINE auto element(const Register& from, [[maybe_unused]] int lane) {
    if constexpr (Width == 1) {
      return from;
    } else {
      return from[lane];
    }
  }

  template <class Register, class T>
  static STOCHJET_INLINE void set_element(Register& out, [[maybe_unused]] int lane, T value) {
    if constexpr (Width == 1) {
      out = value;
    } else {
      out[lane] = value;
    }
  }

  template <class Register, class T>
  static STOCHJET_INLINE void broadcast(Register& out, T value) {
    out = value - Register{};
  }

  template <class Register>
  static STOCHJET_INLINE void less(mask& out, const Register& a, const Register& b) {
    out = a < b;
  }

  template <class Register>
  static STOCHJET_INLINE void less_equal(mask& out, const Register& a, const Register& b) {
    out = a <= b;
  }

  template <class Register>
  static STOCHJET_INLINE void equal(mask& out, const Register& a, const Register& b) {
    out = a == b;
  }

  static STOCHJET_INLINE void invert(mask& out, const mask& m) {
    if constexpr (Width == 1) {
      out = !m;
    } else {
      out = ~m;
    }
  }

  static STOCHJET_INLINE bool test(const mask& m, int lane) { return element(m, lane); }

  static STOCHJET_INLINE bool any(const mask& m) {
    bool found = false;
    for (int lane = 0; lane < Width; ++lane) found |= test(m, lane);
    return found;
  }

  static STOCHJET_INLINE std::uint32_t bits(const mask& m) {
    std::uint32_t set = 0;
    for (int lane = 0; lane < Width; ++lane) set |= std::uint32_t{test(m, lane)} << lane;
    return set;
  }

  static STOCHJET_INLINE std::uint32_t* append_if(const mask& m, std::uint32_t first,
                                                  std::uint32_t* out) {
    for (int lane = 0; lane < Width; ++lane) {
      *out = first++;
      out += test(m, lane) ? 1 : 0;
    }
    return out;
  }

  template <class Register>
  static STOCHJET_INLINE void select(Register& out, const mask& m, const Register& yes,
                                     const Register& no) {
    out = m ? yes : no;
  }

  template <class Register>
  static STOCHJET_INLINE void min(Register& out, const Register& a, const Register& b) {
    out = a < b ? a : b;
  }

  template <class Register>
  static STOCHJET_INLINE void max(Register& out, const Register& a, const Register& b) {
    out = a > b ? a : b;
  }

  template <class Register>
  static STOCHJET_INLINE void sqrt(Register& out, const Register& x) {
    for (int lane = 0; lane < Width; ++lane) set_element(out, lane, std::sqrt(element(x, lane)));
  }
};

template <int Width>
struct instructions : portable_instructions<Width> {};

}  // namespace stochjet::detail
