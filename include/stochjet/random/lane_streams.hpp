#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stochjet/random/rng.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/memory.hpp>
#include <tuple>
#include <utility>
#include <vector>

// Q-jets with the default engine builds without Boost, as on a GPU machine that has only nvcc.
#if __has_include(<boost/random/uniform_int_distribution.hpp>)
#include <boost/random/uniform_int_distribution.hpp>
#endif

namespace boost::random {
template <class Integer>
class uniform_int_distribution;
}  // namespace boost::random

// One random stream per lane. A lane that does not draw keeps its place in its stream, so that no
// tree depends on its neighbours.

namespace stochjet::detail {

/// Float holds this many bits exactly, so both precisions see the same numbers.
inline constexpr int random_bits = 24;

template <random_engine Engine, int Width>
class lane_streams {
 public:
  void start(int lane, Engine&& engine) {
    engines_[static_cast<std::size_t>(lane)].emplace(std::move(engine));
  }

  STOCHJET_LAYER lanes<std::int32_t, Width> draw(const lane_mask<Width>& wanted) {
    lanes<std::int32_t, Width> bits;
    draw_each(wanted, bits);
    return bits;
  }

 private:
  STOCHJET_OUTLINE void draw_each(const lane_mask<Width>& wanted,
                                  lanes<std::int32_t, Width>& bits) {
    std::array<std::int32_t, Width> drawn{};
    for (int lane = 0; lane < Width; ++lane) {
      const auto i = static_cast<std::size_t>(lane);
      if (wanted[lane]) drawn[i] = top_bits(*engines_[i]);
    }
    bits = load<Width>(drawn.data());
  }

  static std::int32_t top_bits(Engine& engine) {
    if constexpr (std::unsigned_integral<typename Engine::result_type>) {
      if (engine.min() == 0 && engine.max() == 0xffffffffU) {
        return static_cast<std::int32_t>(engine() >> (32 - random_bits));
      }
    }
    using integer = std::enable_if_t<random_engine<Engine>, std::int32_t>;
    return boost::random::uniform_int_distribution<integer>(0, (1 << random_bits) - 1)(engine);
  }

  std::vector<std::optional<Engine>> engines_ = std::vector<std::optional<Engine>>(Width);
};

template <random_engine Engine, int Width>
  requires lane_engine<Engine>
class lane_streams<Engine, Width> {
 public:
  STOCHJET_HOST_DEVICE void start(int lane, const Engine& engine) {
    for (std::size_t i = 0; i < words; ++i) state_[i].set(lane, engine.state[i]);
  }

  STOCHJET_LAYER lanes<std::int32_t, Width> draw(const lane_mask<Width>& wanted) {
    return draw(wanted, std::make_index_sequence<words>{});
  }

 private:
  static constexpr std::size_t words = std::tuple_size_v<decltype(Engine::state)>;
  using word = lanes<std::uint32_t, Width>;

  template <std::size_t... I>
  STOCHJET_LAYER lanes<std::int32_t, Width> draw(const lane_mask<Width>& wanted,
                                                 std::index_sequence<I...> /*words*/) {
    std::array<word, words> advanced{state_[I]...};
    const word bits = Engine::next(advanced);
    ((state_[I] = select(wanted, advanced[I], state_[I])), ...);
    return bits_as<std::int32_t>(bits >> (32 - random_bits));
  }

  std::array<word, words> state_;
};

/// A number in (0, 1) for each lane that wants one. Its product with a positive normal number is
/// below that number, even after rounding. A 0 would pick the first item, however unlikely.
template <lane_type Real, class Streams>
STOCHJET_LAYER Real uniform(Streams& streams, const typename Real::mask& wanted) {
  const Real count = convert<typename Real::value_type>(streams.draw(wanted));
  return greatest(count, Real(0.5)) * (1. / (1 << random_bits));
}

}  // namespace stochjet::detail
