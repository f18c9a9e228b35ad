#pragma once

#include <cstddef>
#include <cstdint>
#include <particle.hpp>
#include <stochjet/pileup/filter.hpp>
#include <vector>

namespace test {

using stochjet::cli::event;

/// Bundled tt̄ event `number`, modulo their count, under soft collisions. Its own particles come
/// first.
event under_pileup(std::size_t number, std::size_t collisions, double tracker_eta = 2.5);

event scaled_by(double factor, event particles);

/// The filter is slow to compile, so the tests share this one.
stochjet::pileup_weights weigh(
    const event& particles, const stochjet::pileup_model& model = stochjet::particle_level_pythia(),
    int max_simd_width = 16);

/// Σ pT (w − truth)² over the particles with no vertex, as a share of that for weights of 0.
double squared_error(const event& particles, const stochjet::pileup_weights& weights);

}  // namespace test
