#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/survey.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/workspace.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// What the kernel reads of a jet.
struct jet_view {
  std::span<const leaf> leaves;
  frame from;
  coordinates<double> total;
  double scale;
};

/// A jet that has passed every check, with what its distances say about how to run it.
struct prepared_jet : jet_leaves {
  std::uint64_t id = 0;
  double scale = 1;         ///< As in `distance_survey`.
  bool fits_float = false;  ///< The same.
  bool certain = false;     ///< Whether all its trees are the same.

  bool runs_in_lanes() const { return fits_float && !certain; }
  jet_view view() const { return {leaves, from, coordinates_of(total), scale}; }
};

/// The particle that a leaf is, or that its first merged constituent is, for a message.
inline std::size_t particle_of_leaf(const jet_leaves& jet, int leaf) {
  std::size_t node = jet.leaves[static_cast<std::size_t>(leaf)].node;
  while (node >= jet.input_size) node = jet.coincident_steps[node - jet.input_size].harder;
  return node;
}

[[noreturn]] inline void refuse_distance(const jet_leaves& jet, const distance_survey& found) {
  const std::size_t second = particle_of_leaf(jet, found.second);
  const auto cause = is_distance(found.forward)
                         ? message(found.forward, " one way and ", found.backward, " the other way")
                         : message(found.forward, "; it must be finite and not negative");
  if (jet.has_beam && found.first == 0) {
    throw policy_error(message("particle ", second, ": the beam distance is ", cause));
  }
  throw policy_error(message("particles ", particle_of_leaf(jet, found.first), " and ", second,
                             ": the distance is ", cause));
}

template <class Algorithm>
distance_survey survey_or_refuse(const jet_leaves& jet, const Algorithm& algorithm,
                                 bool all_pairs) {
  workspace memory;
  const distance_survey found = survey_distances(memory, algorithm.distance, jet.leaves, jet.from,
                                                 algorithm.profile.steepness, all_pairs);
  if (found.is_refused()) refuse_distance(jet, found);
  return found;
}

template <class Ensemble, class Item>
Ensemble draws_of(const prepared_jet& jet, std::vector<Item> items) {
  return {std::move(items), jet.id, jet.taking_part.size(), jet.left_out};
}

}  // namespace stochjet::detail
