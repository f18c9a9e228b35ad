#pragma once

#include <functional>
#include <stochjet/pileup/detail/event.hpp>
#include <vector>

// PUPPI (Bertolini, Harris, Low and Tran, arXiv:1407.6013), written from its description and not
// checked against its authors' code. It has the filter's own reader, grid and SIMD lanes, so that
// their times compare the methods and not the programming.

namespace bench {

struct puppi_region {
  double radius;
  double least_weight;
  double least_pt;  ///< After weighting.
};

struct puppi_settings {
  puppi_region central;  ///< Its neighbours are the leading vertex's tracks.
  puppi_region forward;  ///< Its neighbours are all particles.
  int max_simd_width = 16;
};

/// What `pileup_table --tune` finds on the training events, at 60 and at 140 collisions.
inline constexpr puppi_settings puppi_at_60{{0.214, 0.01, 0.672}, {0.268, 0.1, 1.0}};
inline constexpr puppi_settings puppi_at_140{{0.268, 0.01, 1.35}, {0.336, 0.1, 1.74}};

std::vector<float> puppi_weights(stochjet::detail::event_columns& columns,
                                 const puppi_settings& settings);

/// Takes an event as `pileup_filter::weigh` does.
template <class Range, class Tag>
std::vector<float> puppi(const Range& particles, Tag tag, const puppi_settings& settings) {
  std::identity momentum;
  auto columns = stochjet::detail::read_event(particles, tag, momentum, 1, 0);
  return puppi_weights(columns, settings);
}

}  // namespace bench
