#pragma once

#include <stochjet/error.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/x86.hpp>
#include <type_traits>

#ifdef STOCHJET_X86
#include <cpuid.h>
#endif

// Fused multiply-add rounds differently, and only some targets have it. clang fuses within one
// expression only, which an operator on lanes never spans.
#if !defined(STOCHJET_VECTORS)
#define STOCHJET_ENTRY
#elif defined(__clang__)
#define STOCHJET_ENTRY __attribute__((noinline, flatten))
#else
#define STOCHJET_ENTRY __attribute__((noinline, flatten, optimize("fp-contract=off")))
#endif

namespace stochjet {
namespace detail {

/// Calls `job.run()`, compiled for the instruction set that has lanes of this width.
template <int Width>
struct target {
  template <class Job>
  STOCHJET_ENTRY static void run(Job& job) {
    job.run();
  }
};

#ifdef STOCHJET_X86
template <>
struct target<8> {
  template <class Job>
  STOCHJET_AVX2 STOCHJET_ENTRY static void run(Job& job) {
    job.run();
  }
};

template <>
struct target<16> {
  template <class Job>
  STOCHJET_AVX512 STOCHJET_ENTRY static void run(Job& job) {
    job.run();
  }
};

// `__builtin_cpu_supports` would do, but it does not link in ROOT's interpreter.
inline int ask_processor() {
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  if (__get_cpuid(1, &a, &b, &c, &d) == 0 || (c & bit_OSXSAVE) == 0) return 1;
  unsigned saved_by_system = 0;
  __asm__ volatile("xgetbv" : "=a"(saved_by_system), "=d"(d) : "c"(0));
  if (__get_cpuid_count(7, 0, &a, &b, &c, &d) == 0) return 1;
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  constexpr unsigned ymm_state = 0x06;
  constexpr unsigned zmm_state = 0xe6;
  if (has(saved_by_system, zmm_state) &&
      has(b, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL)) {
    return 16;
  }
  return has(saved_by_system, ymm_state) && has(b, bit_AVX2) ? 8 : 1;
}
#elif defined(STOCHJET_VECTORS)
inline int ask_processor() { return 4; }
#else
inline int ask_processor() { return 1; }
#endif

}  // namespace detail

/// How many trees this processor grows side by side: 16 with AVX-512, 8 with AVX2, 4 on other
/// architectures, and otherwise 1.
inline int simd_width() {
  static const int width = detail::ask_processor();
  return width;
}

namespace detail {

inline void check_simd_width(int limit) {
  if (limit < 1) throw option_error(message("max_simd_width = ", limit, " is below 1"));
}

/// Calls `function` with the widest width that the processor has and `limit` allows.
template <class Function>
void with_widest([[maybe_unused]] int limit, const Function& function) {
#ifdef STOCHJET_X86
  if (limit >= 16 && simd_width() >= 16) return function(std::integral_constant<int, 16>{});
  if (limit >= 8 && simd_width() >= 8) return function(std::integral_constant<int, 8>{});
#elif defined(STOCHJET_VECTORS)
  if (limit >= 4) return function(std::integral_constant<int, 4>{});
#endif
  function(std::integral_constant<int, 1>{});
}

}  // namespace detail
}  // namespace stochjet
