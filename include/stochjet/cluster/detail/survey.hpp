#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <stochjet/cluster/detail/beam.hpp>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>
#include <type_traits>

namespace stochjet::detail {

/// What a jet's distances say about how to run it.
struct distance_survey {
  /// The smallest positive distance between leaves, raised if the largest is far above it.
  double scale = 1;
  bool fits_float = false;  ///< Whether float lanes reproduce its weights.
  bool rests = false;       ///< Whether that takes the coordinates' rests.

  /// A pair of leaves whose distance is no number, negative or not symmetric, or 0 and 0.
  int first = 0;
  int second = 0;
  double forward = 0;
  double backward = 0;

  STOCHJET_HOST_DEVICE bool is_refused() const { return first != second; }
};

STOCHJET_HOST_DEVICE inline bool is_distance(double d) { return d >= 0 && d < infinity; }

/// To within a few roundings of float.
template <class Reader>
STOCHJET_HOST_DEVICE bool is_symmetric(const Reader& jets, int i, int j) {
  const double forward = jets.bare_distance(i, jets[j])[0];
  return std::abs(jets.bare_distance(j, jets[i])[0] - forward) <= 4e-7 * forward;
}

/// Checks the distance on every pair of leaves, and tries it in float beside double. Close pairs,
/// extreme momenta and formulas that cancel, such as 1 − cos θ on a forward jet, all show up there.
template <distance_policy Distance>
class surveyor {
 public:
  template <class Memory>
  STOCHJET_HOST_DEVICE surveyor(Memory& memory, const Distance& distance,
                                std::span<const leaf> leaves, const frame& from)
      : exact_(memory, distance, leaves, from, 0), rough_(memory, distance, leaves, from, 0) {}

  /// Unless it is the last try, it gives up as soon as float fails.
  [[gnu::flatten]] STOCHJET_HOST_DEVICE distance_survey run(bool in_float, double tolerance,
                                                            bool last_try, bool all_pairs) {
    exact_.restart();
    if (in_float) rough_.restart();
    const auto exact = exact_.read();
    const auto rough = rough_.read();
    bool agree = in_float;
    double smallest = infinity;
    double largest = 0;
    for (int i = 1; i < exact_.size(); ++i) {
      const auto exact_anchor = exact[i];
      const auto rough_anchor = rough[i];
      for (int j = all_pairs ? 0 : i - 1; j < i; ++j) {
        const double d = exact.bare_distance(j, exact_anchor)[0];
        if (!is_distance(d)) return {.first = j, .second = i, .forward = d};
        agree = agree && std::abs(rough.bare_distance(j, rough_anchor)[0] - d) < tolerance * d;
        smallest = d > 0 ? std::min(smallest, d) : smallest;
        largest = std::max(largest, d);
      }
      if (!is_symmetric(exact, i - 1, i)) {
        return {.first = i - 1,
                .second = i,
                .forward = exact.bare_distance(i - 1, exact_anchor)[0],
                .backward = exact.bare_distance(exact_anchor, i - 1)[0]};
      }
      agree = agree && is_symmetric(rough, i - 1, i);
      if (!agree && !last_try) return {};
    }
    return {.scale = largest > 0 ? std::clamp(1e-13 * largest, smallest, 1e7 * smallest) : 1,
            .fits_float = agree && smallest > 1e-20 && smallest < 1e15 && largest < 1e35};
  }

 private:
  pseudojets<one_double, Distance> exact_;
  pseudojets<std::conditional_t<lane_distance<Distance>, floats<1>, one_double>, Distance> rough_;
};

/// Picks the cheapest arithmetic that is precise enough: float, float with rests, or double.
/// It takes the memory of two surveyors. Without `all_pairs`, it tries each leaf with the next
/// alone.
template <distance_policy Distance, class Memory>
STOCHJET_HOST_DEVICE distance_survey survey_distances(Memory& memory, const Distance& distance,
                                                      std::span<const leaf> leaves, frame from,
                                                      double steepness, bool all_pairs = true) {
  // Float's own rounding, of about 10⁻⁶ in a distance, must be within the tolerance.
  const bool in_float = lane_distance<Distance> && steepness * 1e-6 < weight_tolerance &&
                        leaves[has_beam<Distance> ? 1 : 0].at.pt < 1e17 &&
                        leaves.back().at.pt > 1e-17;
  for (;; from.rests = true) {
    const bool last_try = from.rests || !in_float;
    distance_survey found = surveyor<Distance>(memory, distance, leaves, from)
                                .run(in_float, weight_tolerance / steepness, last_try, all_pairs);
    found.rests = found.fits_float && from.rests;
    if (last_try || found.fits_float || found.is_refused()) return found;
  }
}

}  // namespace stochjet::detail
