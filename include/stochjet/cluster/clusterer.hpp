#pragma once

#include <functional>
#include <ranges>
#include <stochjet/cluster/detail/batch.hpp>
#include <stochjet/cluster/detail/grow.hpp>
#include <stochjet/cluster/detail/read_jet.hpp>
#include <stochjet/cluster/distance.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/cluster/veto.hpp>
#include <stochjet/cluster/weight.hpp>
#include <stochjet/execution/executor.hpp>
#include <stochjet/kinematics/momentum_of.hpp>
#include <stochjet/random/rng.hpp>
#include <utility>
#include <vector>

namespace stochjet {
namespace detail {

struct access {
  template <class Clusterer>
  static auto& algorithm_of(Clusterer& clusterer) {
    return clusterer.algorithm_;
  }
};

}  // namespace detail

/// Samples the Q-jets of arXiv:1201.1914: at each step a pair is drawn with a probability
/// proportional to the weight of its distance, and merges unless it is vetoed.
/// Any number of threads may use one clusterer at once.
template <class Distance = cambridge_aachen, class Weight = exponential_weight,
          class Veto = pruning, class Rng = keyed_xoshiro>
class clusterer {
 public:
  /// Throws `option_error` for a parameter that makes no sense.
  /// The concepts stand here because clang 14 does not name those of a class when it deduces one.
  explicit clusterer(Distance distance = {}, Weight weight = {}, Veto veto = {}, Rng rng = {})
    requires distance_policy<Distance> && weight_policy<Weight> && veto_policy<Veto> &&
             rng_policy<Rng>
      : algorithm_{std::move(distance), std::move(weight), std::move(veto), std::move(rng)} {
    detail::check_policy(algorithm_.distance);
    detail::check_policy(algorithm_.weight);
    detail::check_policy(algorithm_.veto);
    detail::check_policy(algorithm_.rng);
    algorithm_.profile = detail::profile_of(algorithm_.weight);
  }

  /// The trees of one jet, on the calling thread.
  template <class Jet, class Projection = std::identity>
    requires four_vector_range<Jet, Projection>
  ensemble sample(Jet&& constituents, const sample_options& options = {},
                  Projection projection = {}) const {
    detail::check_options(options, /*batch=*/false);
    try {
      const auto jet =
          detail::prepare(algorithm_, detail::read_jet(constituents, projection), options);
      std::vector<tree> trees(options.trees);
      detail::grower(algorithm_, jet, options).grow(options.first_tree, trees);
      return detail::ensemble_of(jet, std::move(trees));
    } catch (const error&) {
      if (!options.jet_id) throw;
      std::rethrow_exception(detail::naming_jet(*options.jet_id));
    }
  }

  /// The trees of each jet in a range of jets, in its order. A jet that fails does so alone.
  /// The ranges and the projection are used on the calling thread only.
  template <std::ranges::input_range Jets, executor Executor = serial,
            class Projection = std::identity>
    requires four_vector_range<std::ranges::range_reference_t<Jets>&, Projection>
  std::vector<jet_result> sample_batch(Jets&& jets, const sample_options& options = {},
                                       const Executor& run = {}, Projection projection = {}) const {
    detail::check_options(options, /*batch=*/true);
    return detail::run_batch(algorithm_, jets, options, run, projection);
  }

 private:
  friend detail::access;
  detail::algorithm<Distance, Weight, Veto, Rng> algorithm_;
};

}  // namespace stochjet
