#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/simd/dispatch.hpp>

namespace stochjet {

inline constexpr std::size_t max_components = 64;
inline constexpr std::size_t max_observations = 10'000'000;
inline constexpr std::size_t max_iterations = 1'000'000;
inline constexpr std::size_t max_chains = 64;
/// The limit on chains × iterations × components, all of which a fit keeps.
inline constexpr std::size_t max_trace = 100'000'000;

inline constexpr int unlabelled = -1;

struct mixture_options {
  std::size_t iterations = 1000;  ///< That each chain records.
  std::size_t burn_in = 100;
  std::size_t chains = 4;
  std::uint64_t seed = 0;
  /// Keys the event's random streams. The default is a hash of its densities.
  std::optional<std::uint64_t> event_id = std::nullopt;
  /// For each observation, its component or `unlabelled`. Empty if none is known.
  std::span<const int> labels = {};

  /// Keeps the sampler to this many lanes. It changes the speed, and no result.
  int max_simd_width = 16;
};

namespace detail {

inline void check_options(const mixture_options& options, std::size_t components) {
  check_within("iterations", static_cast<double>(options.iterations), 4, max_iterations);
  check_within("burn_in", static_cast<double>(options.burn_in), 0, max_iterations);
  check_within("chains", static_cast<double>(options.chains), 1, max_chains);
  check_within("chains x iterations x components",
               static_cast<double>(options.chains * options.iterations * components), 0, max_trace);
  check_simd_width(options.max_simd_width);
}

}  // namespace detail
}  // namespace stochjet
