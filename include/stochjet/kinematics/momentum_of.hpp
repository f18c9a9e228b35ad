#pragma once

#include <concepts>
#include <functional>
#include <ranges>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <type_traits>

namespace stochjet {

/// Specialise this with `static four_momentum read(const T&)` to teach the library a type.
template <class T>
struct four_vector_traits {};

namespace detail {

struct unreadable {};

template <std::convertible_to<double>... Component>
four_momentum from_components(const Component&... component) {
  return {static_cast<double>(component)...};
}

// `[]` and `y()` are never tried: `[0]` is E in Pythia and px elsewhere, and `y()` is the rapidity
// in some libraries and py in others.
template <class T>
auto read_momentum(const T& v) {
  if constexpr (requires { four_vector_traits<T>::read(v); }) {
    return four_momentum(four_vector_traits<T>::read(v));
  } else if constexpr (requires { from_components(v.px(), v.py(), v.pz(), v.e()); }) {
    return from_components(v.px(), v.py(), v.pz(), v.e());
  } else if constexpr (requires { from_components(v.px(), v.py(), v.pz(), v.E()); }) {
    return from_components(v.px(), v.py(), v.pz(), v.E());
  } else if constexpr (requires { from_components(v.px(), v.py(), v.pz(), v.energy()); }) {
    return from_components(v.px(), v.py(), v.pz(), v.energy());
  } else if constexpr (requires { from_components(v.Px(), v.Py(), v.Pz(), v.E()); }) {
    return from_components(v.Px(), v.Py(), v.Pz(), v.E());
  } else if constexpr (requires { from_components(v.px, v.py, v.pz, v.e); }) {
    return from_components(v.px, v.py, v.pz, v.e);
  } else if constexpr (requires { from_components(v.px, v.py, v.pz, v.E); }) {
    return from_components(v.px, v.py, v.pz, v.E);
  } else if constexpr (requires { v.momentum(); }) {
    return read_momentum(v.momentum());
  } else if constexpr (requires { *v; }) {
    if constexpr (requires { v == nullptr; }) {
      if (v == nullptr) throw input_error("it is a null pointer");
    } else if constexpr (requires { v.has_value(); }) {
      if (!v.has_value()) throw input_error("it is an empty optional");
    }
    return read_momentum(*v);
  } else {
    return unreadable{};
  }
}

}  // namespace detail

/// A type with a `four_vector_traits` specialisation; with accessors or members px, py, pz and e;
/// with a `momentum()` that is such a type; or a pointer to any of these.
template <class T>
concept four_vector = requires(const T& v) {
  { detail::read_momentum(v) } -> std::same_as<four_momentum>;
};

template <four_vector T>
four_momentum momentum_of(const T& v) {
  return detail::read_momentum(v);
}

/// A range whose elements are four-vectors once projected.
template <class Range, class Projection = std::identity>
concept four_vector_range =
    std::ranges::input_range<Range> &&
    four_vector<std::remove_cvref_t<
        std::invoke_result_t<Projection&, std::ranges::range_reference_t<Range>>>>;

}  // namespace stochjet
