#pragma once

#include <array>
#include <cstddef>
#include <vector>
#include "methods.hpp"

// Judging a method against the jets of the hard event alone, as docs/pileup-results.md defines.

namespace bench {

enum figure : std::size_t {
  dijet_bias,
  dijet_width,
  top_bias,
  top_width,
  mass_bias,
  mass_width,
  missing_pt,
  forward_bias,
  forward_rms,
  forward_width,
  central_fakes,
  forward_fakes,
  milliseconds,
  figures
};

using score = std::array<double, figures>;

/// Reconstructed minus true, over all overlays of the hard events with one number.
struct residuals {
  std::vector<double> dijet, top, mass, missing_pt, forward, central_fakes, forward_fakes, seconds;
};

struct trial {
  std::size_t collisions;
  std::size_t hard_events;  ///< Of each sample, at most.
  std::size_t overlays;     ///< Of each hard event.
  half events;
};

std::vector<residuals> measure(const method& way, const trial& on);

/// The score, followed by those of bootstrap resamplings of the hard events. Every method gets the
/// same resamplings, so that ratios have the right errors.
std::vector<score> scores(const std::vector<residuals>& measured, std::size_t resamplings);

}  // namespace bench
