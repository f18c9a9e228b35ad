#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/math.hpp>
#include <type_traits>

namespace stochjet::detail {

/// A jet that has passed every check, with what its distances say about how to run it.
struct prepared_jet : jet_leaves {
  std::uint64_t id = 0;
  double scale = 1;         ///< The smallest positive distance between leaves.
  bool fits_float = false;  ///< Whether float lanes reproduce its weights.
};

/// The particle that a leaf is, or that its first merged constituent is, for a message.
inline std::size_t particle_of_leaf(const jet_leaves& jet, int leaf) {
  std::size_t node = jet.leaves[static_cast<std::size_t>(leaf)].node;
  while (node >= jet.input_size) node = jet.coincident_steps[node - jet.input_size].harder;
  return node;
}

template <class... Parts>
[[noreturn]] void refuse_distance(const jet_leaves& jet, int i, int j, const Parts&... cause) {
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
template <distance_policy Distance>
void survey_once(prepared_jet& jet, const Distance& distance, double steepness) {
  using rough_real = std::conditional_t<lane_distance<Distance>, floats<1>, one_double>;
  pseudojets<one_double, Distance> exact_table(distance, jet, 0);
  pseudojets<rough_real, Distance> rough_table(distance, jet, 0);
  exact_table.restart();
  rough_table.restart();
  const auto exact = exact_table.read();
  const auto rough = rough_table.read();

  const double tolerance = weight_tolerance / steepness;
  bool agree = may_fit_float<Distance>(steepness);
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
  }
  jet.scale = largest > 0 ? smallest : 1;
  const bool momenta_fit = jet.leaves.front().at.pt < 1e17 && jet.leaves.back().at.pt > 1e-17;
  jet.fits_float =
      agree && momenta_fit && smallest > 1e-20 && largest < 1e20 && largest < 1e13 * smallest;
}

/// Picks the cheapest arithmetic that is precise enough: float, float with rests, or double.
template <distance_policy Distance>
void survey_distances(prepared_jet& jet, const Distance& distance, double steepness) {
  survey_once(jet, distance, steepness);
  if (jet.fits_float || jet.from.careful || !may_fit_float<Distance>(steepness)) return;
  jet.from.careful = true;
  survey_once(jet, distance, steepness);
  jet.from.careful = jet.fits_float;
}

}  // namespace stochjet::detail
