#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/workspace.hpp>
#include <type_traits>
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
  /// The smallest positive distance between leaves, raised if the largest is far above it.
  double scale = 1;
  bool certain = false;     ///< Whether all its trees are the same.
  bool fits_float = false;  ///< Whether float lanes reproduce its weights.

  jet_view view() const { return {leaves, from, coordinates_of(total), scale}; }
};

/// The particle that a leaf is, or that its first merged constituent is, for a message.
inline std::size_t particle_of_leaf(const jet_leaves& jet, int leaf) {
  std::size_t node = jet.leaves[static_cast<std::size_t>(leaf)].node;
  while (node >= jet.input_size) node = jet.coincident_steps[node - jet.input_size].harder;
  return node;
}

template <class... Parts>
[[noreturn]] void refuse_distance(const jet_leaves& jet, int i, int j, const Parts&... cause) {
  if (jet.has_beam && std::min(i, j) == 0) {
    throw policy_error(message("particle ", particle_of_leaf(jet, std::max(i, j)),
                               ": the beam distance is ", cause...));
  }
  throw policy_error(message("particles ", particle_of_leaf(jet, j), " and ",
                             particle_of_leaf(jet, i), ": the distance is ", cause...));
}

/// To within the rounding that the rows' sums allow for.
template <class Reader>
bool is_symmetric(const Reader& jets, int i, int j) {
  const double forward = jets.distance(i, jets[j])[0];
  return std::abs(jets.distance(j, jets[i])[0] - forward) <= 4e-7 * forward;
}

/// Float's own rounding, of about 10⁻⁶ in a distance, must be within the tolerance.
template <distance_policy Distance>
bool may_fit_float(double steepness) {
  return lane_distance<Distance> && steepness * 1e-6 < weight_tolerance;
}

/// Checks the distance on every pair of leaves, and tries it in float beside double. Close pairs,
/// extreme momenta and formulas that cancel, such as 1 − cos θ on a forward jet, all show up there.
/// Returns false, early, if float fails but has not been tried with rests.
template <distance_policy Distance>
bool survey_once(prepared_jet& jet, const Distance& distance, double steepness) {
  using rough_real = std::conditional_t<lane_distance<Distance>, floats<1>, one_double>;
  workspace memory;
  pseudojets<one_double, Distance> exact_table(memory, distance, jet.leaves, jet.from, 0);
  pseudojets<rough_real, Distance> rough_table(memory, distance, jet.leaves, jet.from, 0);
  exact_table.restart();
  rough_table.restart();
  const auto exact = exact_table.read();
  const auto rough = rough_table.read();

  const double tolerance = weight_tolerance / steepness;
  bool agree = may_fit_float<Distance>(steepness);
  const bool may_retry = agree && !jet.from.rests;
  double smallest = infinity;
  double largest = 0;
  for (int i = 1; i < exact_table.size(); ++i) {
    const auto exact_anchor = exact[i];
    const auto rough_anchor = rough[i];
    for (int j = 0; j < i; ++j) {
      const double d = exact.distance(j, exact_anchor)[0];
      if (!std::isfinite(d) || d < 0) {
        refuse_distance(jet, i, j, d, "; it must be finite and not negative");
      }
      agree = agree && std::abs(rough.distance(j, rough_anchor)[0] - d) < tolerance * d;
      smallest = d > 0 ? std::min(smallest, d) : smallest;
      largest = std::max(largest, d);
    }
    if (!is_symmetric(exact, i - 1, i)) {
      refuse_distance(jet, i, i - 1, exact.distance(i - 1, exact_anchor)[0], " one way and ",
                      exact.distance(i, exact[i - 1])[0], " the other way");
    }
    agree = agree && is_symmetric(rough, i - 1, i);
    if (!agree && may_retry) return false;
  }
  jet.scale = largest > 0 ? std::clamp(1e-13 * largest, smallest, 1e7 * smallest) : 1;
  const bool momenta_fit =
      jet.leaves[jet.has_beam ? 1 : 0].at.pt < 1e17 && jet.leaves.back().at.pt > 1e-17;
  jet.fits_float = agree && momenta_fit && smallest > 1e-20 && smallest < 1e15 && largest < 1e35;
  return true;
}

/// Picks the cheapest arithmetic that is precise enough: float, float with rests, or double.
template <distance_policy Distance>
void survey_distances(prepared_jet& jet, const Distance& distance, double steepness) {
  if (survey_once(jet, distance, steepness)) return;
  jet.from.rests = true;
  survey_once(jet, distance, steepness);
  jet.from.rests = jet.fits_float;
}

template <class Ensemble, class Item>
Ensemble draws_of(const prepared_jet& jet, std::vector<Item> items) {
  return {std::move(items), jet.id, jet.taking_part.size(), jet.left_out};
}

}  // namespace stochjet::detail
