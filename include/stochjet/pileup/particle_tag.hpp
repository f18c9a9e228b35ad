#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ranges>
#include <stochjet/kinematics/momentum_of.hpp>
#include <type_traits>

namespace stochjet {

/// What the tracker says of a particle.
enum class origin : std::uint8_t { unknown, leading_vertex, pileup };

enum class species : std::uint8_t { unspecified, charged, photon, neutral_hadron };

/// What a simulation knows of a particle. One that is `left_out` is no example in training, but is
/// still a neighbour of the others.
enum class truth : std::uint8_t { leading_vertex, pileup, left_out };

inline constexpr std::size_t max_event_particles = 1'000'000;
inline constexpr std::size_t max_own_features = 4;

struct particle_tag {
  origin from = origin::unknown;
  species kind = species::unspecified;
  /// Your own measurements, such as a time of arrival, for a model that was trained with them.
  std::array<float, max_own_features> own = {};
};

/// Vertex 0 is the leading one, a positive one is pileup, and a negative one is unknown.
constexpr origin origin_of_vertex(std::int64_t vertex) {
  return static_cast<origin>(int{vertex >= 0} + int{vertex > 0});
}

constexpr species species_of(int pdgid, double charge) {
  const int neutral = int{charge == 0};
  return static_cast<species>(1 + neutral + (neutral & int{pdgid != 22}));
}

template <class T>
concept tag_or_origin = std::same_as<std::remove_cvref_t<T>, particle_tag> ||
                        std::same_as<std::remove_cvref_t<T>, origin>;

/// A range of particles, of which `Tag` gives a `particle_tag` or just an `origin`.
template <class Range, class Tag, class Projection = std::identity>
concept tagged_range =
    four_vector_range<Range, Projection> &&
    tag_or_origin<std::invoke_result_t<Tag&, std::ranges::range_reference_t<Range>&>>;

namespace detail {

inline particle_tag as_tag(origin from) { return {.from = from}; }
inline const particle_tag& as_tag(const particle_tag& tag) { return tag; }

}  // namespace detail
}  // namespace stochjet
