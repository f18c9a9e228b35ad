#pragma once

#include <cstddef>
#include <templates.hpp>
#include "../samples.hpp"

namespace bench {

/// As in the paper: a tt̄ test event under as many soft collisions as make 1,300 to 1,600 particles.
/// The few events that are larger than 1,300 on their own get one collision.
inline event paper_event(std::size_t i) {
  event best = under_pileup("ttbar14", i, 1);
  for (std::size_t collisions = 2, round = 0; best.size() < 1300; ++collisions) {
    event next = under_pileup("ttbar14", i + round * events("ttbar14").size(), collisions);
    if (next.size() <= 1600) {
      best = std::move(next);
    } else if (collisions > 15) {
      collisions = 1;
      ++round;
    }
  }
  return best;
}

inline stochjet::cli::template_pair training_templates() {
  return stochjet::cli::make_templates(events("minbias14", half::training),
                                       events("ttbar14", half::training));
}

}  // namespace bench
