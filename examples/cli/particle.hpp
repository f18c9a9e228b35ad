#pragma once

#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/pileup/particle_tag.hpp>
#include <vector>

namespace stochjet::cli {

/// One row of a table.
struct particle : four_momentum {
  int pdgid = 0;
  float charge = 0;
  int vertex = -1;                      ///< 0 is the leading one, a positive one is pileup.
  truth label = truth::leading_vertex;  ///< Not in any file: an overlay sets it.
};

using event = std::vector<particle>;

inline constexpr auto tag_of = [](const particle& p) {
  return particle_tag{origin_of_vertex(p.vertex), species_of(p.pdgid, p.charge)};
};

}  // namespace stochjet::cli
