#pragma once

#include <cstddef>
#include <span>
#include <stochjet/random/xoshiro.hpp>
#include "particle.hpp"

namespace stochjet::cli {

inline constexpr std::size_t max_collisions = 5'000;

/// A hard event, followed by soft collisions drawn with replacement, each turned by a random angle
/// about the beam. Charged particles within `tracker_eta` get their vertex, and the others −1.
/// Soft particles are labelled `pileup`, unless they were `left_out`.
event overlay(const event& hard, std::span<const event> soft, std::size_t collisions,
              double tracker_eta, xoshiro128pp& engine);

}  // namespace stochjet::cli
