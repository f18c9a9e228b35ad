#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/registers.hpp>

#ifdef STOCHJET_X86
#include <immintrin.h>

#define STOCHJET_AVX2 __attribute__((target("avx2")))
#define STOCHJET_AVX512 __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl")))

namespace stochjet::detail {

/// For each byte, the places of its set bits, as one byte each from the lowest up.
inline constexpr auto set_bits = [] {
  std::array<std::int64_t, 256> places{};
  for (std::size_t byte = 0; byte < places.size(); ++byte) {
    for (int bit = 7; bit >= 0; --bit) {
      if ((byte >> bit & 1) != 0) places[byte] = places[byte] << 8 | bit;
    }
  }
  return places;
}();

// None of these is forced inline: its callers have the baseline target until they are themselves
// inlined into the kernel's entry function.

template <>
struct instructions<8> : portable_instructions<8> {
  using floats = register_t<float, 8>;
  using integers = register_t<std::int32_t, 8>;

  template <class Register, class T>
  STOCHJET_AVX2 static void broadcast(Register& out, T value) {
    out = value - Register{};
  }

  STOCHJET_AVX2 static std::uint32_t bits(const mask& m) {
    return static_cast<std::uint32_t>(_mm256_movemask_ps(__m256(m)));
  }

  STOCHJET_AVX2 static bool any(const mask& m) { return bits(m) != 0; }

  STOCHJET_AVX2 static std::uint32_t* append_if(const mask& m, std::uint32_t first,
                                                std::uint32_t* out) {
    const __m256i set = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(set_bits[bits(m)]));
    const auto indices = first + register_t<std::uint32_t, 8>(set);
    std::memcpy(out, &indices, sizeof(indices));
    return out + __builtin_popcount(bits(m));
  }

  template <class Register>
  STOCHJET_AVX2 static void select(Register& out, const mask& m, const Register& yes,
                                   const Register& no) {
    out = Register(_mm256_blendv_ps(__m256(no), __m256(yes), __m256(m)));
  }

  STOCHJET_AVX2 static void min(floats& out, const floats& a, const floats& b) {
    out = _mm256_min_ps(a, b);
  }

  STOCHJET_AVX2 static void max(floats& out, const floats& a, const floats& b) {
    out = _mm256_max_ps(a, b);
  }

  STOCHJET_AVX2 static void min(integers& out, const integers& a, const integers& b) {
    out = integers(_mm256_min_epi32(__m256i(a), __m256i(b)));
  }

  STOCHJET_AVX2 static void max(integers& out, const integers& a, const integers& b) {
    out = integers(_mm256_max_epi32(__m256i(a), __m256i(b)));
  }

  STOCHJET_AVX2 static void sqrt(floats& out, const floats& x) { out = _mm256_sqrt_ps(x); }
};

// Masks are spelled out as bits, since g++ turns compound vector conditions into scalar code under
// this target. The zero-masking forms avoid a false warning of g++ 12 about the plain ones.
template <>
struct instructions<16> : portable_instructions<16> {
  using mask = __mmask16;
  using floats = register_t<float, 16>;
  using integers = register_t<std::int32_t, 16>;
  static constexpr mask every_lane = 0xffff;

  template <class Register, class T>
  STOCHJET_AVX512 static void broadcast(Register& out, T value) {
    out = value - Register{};
  }

  STOCHJET_AVX512 static void less(mask& out, const floats& a, const floats& b) {
    out = _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
  }

  STOCHJET_AVX512 static void less(mask& out, const integers& a, const integers& b) {
    out = _mm512_cmplt_epi32_mask(__m512i(a), __m512i(b));
  }

  STOCHJET_AVX512 static void less_equal(mask& out, const floats& a, const floats& b) {
    out = _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
  }

  STOCHJET_AVX512 static void less_equal(mask& out, const integers& a, const integers& b) {
    out = _mm512_cmple_epi32_mask(__m512i(a), __m512i(b));
  }

  STOCHJET_AVX512 static void equal(mask& out, const floats& a, const floats& b) {
    out = _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
  }

  STOCHJET_AVX512 static void equal(mask& out, const integers& a, const integers& b) {
    out = _mm512_cmpeq_epi32_mask(__m512i(a), __m512i(b));
  }

  STOCHJET_AVX512 static void invert(mask& out, const mask& m) { out = _knot_mask16(m); }

  static STOCHJET_INLINE bool test(const mask& m, int lane) { return ((m >> lane) & 1) != 0; }

  static STOCHJET_INLINE std::uint32_t bits(const mask& m) { return m; }

  static STOCHJET_INLINE bool any(const mask& m) { return m != 0; }

  STOCHJET_AVX512 static std::uint32_t* append_if(const mask& m, std::uint32_t first,
                                                  std::uint32_t* out) {
    const auto indices =
        first + register_t<std::uint32_t, 16>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    _mm512_storeu_si512(out, _mm512_mask_compress_epi32(__m512i(indices), m, __m512i(indices)));
    return out + __builtin_popcount(m);
  }

  template <class Register>
  STOCHJET_AVX512 static void select(Register& out, const mask& m, const Register& yes,
                                     const Register& no) {
    out = Register(_mm512_mask_blend_ps(m, __m512(no), __m512(yes)));
  }

  STOCHJET_AVX512 static void min(floats& out, const floats& a, const floats& b) {
    out = _mm512_maskz_min_ps(every_lane, a, b);
  }

  STOCHJET_AVX512 static void max(floats& out, const floats& a, const floats& b) {
    out = _mm512_maskz_max_ps(every_lane, a, b);
  }

  STOCHJET_AVX512 static void min(integers& out, const integers& a, const integers& b) {
    out = integers(_mm512_maskz_min_epi32(every_lane, __m512i(a), __m512i(b)));
  }

  STOCHJET_AVX512 static void max(integers& out, const integers& a, const integers& b) {
    out = integers(_mm512_maskz_max_epi32(every_lane, __m512i(a), __m512i(b)));
  }

  STOCHJET_AVX512 static void sqrt(floats& out, const floats& x) {
    out = _mm512_maskz_sqrt_ps(every_lane, x);
  }
};

}  // namespace stochjet::detail
#endif
