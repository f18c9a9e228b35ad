#pragma once

#include <array>
#include <cstdint>

namespace stochjet {

/// All that a tree's random numbers may depend on.
struct stream_key {
  std::uint64_t seed = 0;
  std::uint64_t jet_id = 0;
  std::uint64_t tree = 0;
};

namespace detail {

/// One output of SplitMix64 (Steele, Lea and Flood, 2014) from this state: a bijection in which
/// each input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t z) {
  z += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

}  // namespace detail

/// An id that stays with a jet however the data are split, ordered or skimmed. `jet` is its place
/// in its event.
constexpr std::uint64_t jet_id_of(std::uint64_t run, std::uint64_t event, std::uint64_t jet = 0) {
  using detail::mix;
  return mix(mix(mix(run) ^ event) ^ jet);
}

/// 128 bits of seed for an engine. Keys that differ in one bit give unrelated words.
constexpr std::array<std::uint32_t, 4> seed_words(const stream_key& key) {
  using detail::mix;
  const std::uint64_t low = mix(mix(mix(key.seed) ^ key.jet_id) ^ key.tree);
  const std::uint64_t high = mix(mix(mix(~key.jet_id) ^ key.seed) + low);
  const auto half = [](std::uint64_t bits) { return static_cast<std::uint32_t>(bits); };
  return {half(low), half(low >> 32), half(high), half(high >> 32)};
}

}  // namespace stochjet
