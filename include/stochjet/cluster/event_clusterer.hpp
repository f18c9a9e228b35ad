#pragma once

#include <stochjet/cluster/detail/beam.hpp>
#include <stochjet/cluster/detail/event_recipe.hpp>
#include <stochjet/cluster/detail/sampling_calls.hpp>
#include <stochjet/cluster/distance.hpp>
#include <stochjet/cluster/interpretation.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/cluster/veto.hpp>
#include <stochjet/cluster/weight.hpp>
#include <stochjet/random/rng.hpp>
#include <utility>

namespace stochjet {

/// Samples the jets of a whole event, after arXiv:1304.2394. A step draws among all pairs, at
/// distance / radius², and all beam distances; a beam distance completes a jet. It has the
/// `sample` and `sample_batch` of `clusterer`, which give an `event_ensemble` for each event.
template <class Distance = anti_kt, class Weight = exponential_weight, class Veto = no_veto,
          class Rng = keyed_xoshiro>
class event_clusterer
    : public detail::sampling_calls<
          detail::event_recipe<detail::algorithm<detail::with_beam<Distance>, Weight, Veto, Rng>>> {
 public:
  /// Throws `option_error` for a parameter that makes no sense.
  event_clusterer(Distance distance, const jet_definition& jets, Weight weight, Veto veto = {},
                  Rng rng = {})
    requires beam_distance_policy<Distance> && weight_policy<Weight> && veto_policy<Veto> &&
             rng_policy<Rng>
      : event_clusterer::sampling_calls({{{std::move(distance), jets.radius},
                                          std::move(weight),
                                          std::move(veto),
                                          std::move(rng)},
                                         jets}) {}
};

}  // namespace stochjet
