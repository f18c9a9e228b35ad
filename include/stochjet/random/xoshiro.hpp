#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <stochjet/random/stream_key.hpp>
#include <stochjet/simd/config.hpp>

namespace stochjet {

/// The xoshiro128++ generator of Blackman and Vigna (arXiv:1805.01407). The state must not be zero.
struct xoshiro128pp {
  using result_type = std::uint32_t;
  std::array<std::uint32_t, 4> state{};

  /// Advances a state, or one state in each lane, and returns 32 random bits.
  template <class Word>
  static STOCHJET_LAYER Word next(std::array<Word, 4>& s) {
    const Word sum = s[0] + s[3];
    const Word result = ((sum << 7) | (sum >> 25)) + s[0];
    const Word shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = (s[3] << 11) | (s[3] >> 21);
    return result;
  }

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() { return next(state); }
};

}  // namespace stochjet
