#pragma once

#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/cluster/distance.hpp>

namespace stochjet::detail {

/// Where the kernel changes from one sampler to the other. Any values give the same distribution.
struct switch_points {
  /// With this many pseudojets or fewer, adding up all pairs is faster than bounding rows.
  int few_pseudojets = 32;
  /// After this many rejections for each pseudojet, a step weighs all pairs, so that it must end.
  double rejections = 4;
};

/// The policies of a clusterer, and what follows from them.
template <class Distance, class Weight, class Veto, class Rng>
struct algorithm {
  using distance_type = Distance;
  using weight_type = Weight;
  using rng_type = Rng;

  Distance distance;
  Weight weight;
  Veto veto;
  Rng rng;
  weight_profile profile{};
  /// A distance for plain numbers is slow to take for all pairs.
  switch_points switches = lane_distance<Distance> ? switch_points{} : switch_points{14};
};

}  // namespace stochjet::detail
