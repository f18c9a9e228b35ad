#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stochjet/random/stream_key.hpp>
#include <stochjet/random/xoshiro.hpp>
#include <stochjet/simd/lanes.hpp>
#include <tuple>
#include <type_traits>

namespace stochjet {

/// An engine of Boost.Random or of the standard library.
template <class Engine>
concept scalar_engine = std::move_constructible<Engine> && requires(Engine engine) {
  typename Engine::result_type;
  { engine() } -> arithmetic;
  { engine.min() } -> arithmetic;
  { engine.max() } -> arithmetic;
};

/// An engine that runs in lanes: an array of 32-bit words, `state`, and a static `next(state)` that
/// is written for any word type.
template <class Engine>
concept lane_engine = requires(
    std::array<lanes<std::uint32_t, 1>, std::tuple_size<decltype(Engine::state)>::value> s) {
  { Engine::next(s) } -> std::same_as<lanes<std::uint32_t, 1>>;
};

template <class Engine>
concept random_engine = lane_engine<Engine> || scalar_engine<Engine>;

/// Makes the engine of one tree from its key.
template <class Rng>
concept rng_policy = requires(const Rng rng, const stream_key key) {
  { rng(key) } -> random_engine;
};

/// The default: xoshiro128++, started from a hash of the key.
struct keyed_xoshiro {
  STOCHJET_HOST_DEVICE xoshiro128pp operator()(const stream_key& key) const {
    return {seed_words(key)};
  }
};

namespace detail {

/// The part of a seed sequence that engines use, at a fraction of `seed_seq`'s cost.
struct key_sequence {
  using result_type = std::uint32_t;
  xoshiro128pp source;

  template <class Iterator>
  void generate(Iterator first, Iterator last) {
    std::generate(first, last, [this] { return source(); });
  }
};

/// Gives a lane engine the interface that distributions need.
template <lane_engine Engine>
struct one_lane_engine {
  using result_type = std::uint32_t;
  std::array<lanes<result_type, 1>, std::tuple_size_v<decltype(Engine::state)>> state;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return Engine::next(state)[0]; }
};

template <random_engine Engine>
auto as_scalar_engine(Engine engine) {
  if constexpr (scalar_engine<Engine>) {
    return engine;
  } else {
    one_lane_engine<Engine> scalar;
    std::ranges::copy(engine.state, scalar.state.begin());
    return scalar;
  }
}

}  // namespace detail

/// Any engine of Boost.Random or the standard library, with its whole state filled from the key.
template <scalar_engine Engine>
struct keyed_engine {
  Engine operator()(const stream_key& key) const {
    detail::key_sequence sequence{keyed_xoshiro{}(key)};
    return Engine(sequence);
  }
};

}  // namespace stochjet
