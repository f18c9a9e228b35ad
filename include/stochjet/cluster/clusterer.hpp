#pragma once

#include <stochjet/cluster/detail/jet_recipe.hpp>
#include <stochjet/cluster/detail/sampling_calls.hpp>
#include <stochjet/cluster/distance.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/groomer.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/cluster/veto.hpp>
#include <stochjet/cluster/weight.hpp>
#include <stochjet/random/rng.hpp>
#include <utility>

namespace stochjet {

/// Samples the Q-jets of arXiv:1201.1914: at each step a pair is drawn with a probability
/// proportional to the weight of its distance, and merges unless it is vetoed. In place of a veto
/// it may have a groomer for the finished tree. `sample` gives an `ensemble`, and `sample_batch`
/// one for each jet. Any number of threads may use one clusterer at once.
template <class Distance = cambridge_aachen, class Weight = exponential_weight,
          class Groomer = pruning, class Rng = keyed_xoshiro>
class clusterer
    : public detail::sampling_calls<detail::jet_recipe<Distance, Weight, Groomer, Rng>> {
 public:
  // The concepts stand here because clang 14 does not name those of a class when it deduces one.
  /// Throws `option_error` for a parameter that makes no sense.
  explicit clusterer(Distance distance = {}, Weight weight = {}, Groomer groomer = {}, Rng rng = {})
    requires distance_policy<Distance> && weight_policy<Weight> && groomer_policy<Groomer> &&
             rng_policy<Rng> && (!std::same_as<Groomer, trimming> || beam_distance_policy<Distance>)
      : clusterer::sampling_calls(
            {std::move(distance), std::move(weight), std::move(groomer), std::move(rng)}) {}
};

}  // namespace stochjet
