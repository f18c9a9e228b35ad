#pragma once

#include <doctest/doctest.h>
#include <array>
#include <stochjet/cluster/clusterer.hpp>
#include <string>
#include <vector>
#include "support/jets.hpp"
#include "support/reference.hpp"
#include "support/scale.hpp"

// The clusterer picks a sampler and a precision for each jet and step. These force each choice.

namespace test {

struct path {
  const char* name;
  stochjet::detail::switch_points switches;
  bool in_double = false;
};

inline constexpr path as_chosen{"as chosen", {}};
inline constexpr path by_rejection{"by bounds on rows", {.few_pseudojets = 2, .rejections = 1000}};
inline constexpr path by_few{"by all pairs' envelopes",
                             {.few_pseudojets = 200, .rejections = 1000}};
inline constexpr path by_all_pairs{"by all pairs", {.few_pseudojets = 2, .rejections = 0}};
inline constexpr path by_fallback{"by one proposal, then all pairs", {2, 0.34}};
inline constexpr path in_double{"by rejection in double", {2, 1000}, true};

template <class Clusterer>
auto sample_on(const path& route, Clusterer qjets, const jet& particles,
               const stochjet::sample_options& options) {
  namespace detail = stochjet::detail;
  auto& recipe = detail::access::recipe_of(qjets);
  recipe.algorithm.switches = route.switches;
  detail::prepared_jet prepared = detail::prepare(recipe.algorithm, particles, options);
  prepared.fits_float = prepared.fits_float && !route.in_double;
  return recipe.sample(prepared, options);
}

/// Compares whole trees with the enumeration, on every path.
template <class Clusterer>
void check_exact(const Clusterer& qjets, const jet& particles, const model& rules) {
  const auto expected = enumerate(particles, rules);
  std::uint64_t seed = 0;
  for (const path& route : {by_rejection, by_few, by_all_pairs, by_fallback, in_double}) {
    INFO(particles.size(), " particles, ", std::string(route.name));
    const auto trees = sample_on(route, qjets, particles,
                                 {.trees = scaled(40'000), .seed = ++seed, .steps = true});
    CHECK(misfit(trees, expected) < misfit_limit);
  }
}

/// The same on jets of 4, 5 and 6 particles: central, massive across φ = π, and forward.
template <class Clusterer>
void check_exact(const Clusterer& qjets, const model& rules) {
  check_exact(qjets, random_jet({.size = 4}, 1), rules);
  check_exact(qjets, random_jet({.size = 5, .phi = 3.1, .most_mass = 5}, 2), rules);
  check_exact(qjets, random_jet({.size = 6, .y = -3.5, .least_pt = 5, .most_pt = 100}, 3), rules);
}

}  // namespace test
