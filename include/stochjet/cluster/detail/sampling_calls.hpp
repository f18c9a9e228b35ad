#pragma once

#include <concepts>
#include <exception>
#include <functional>
#include <ranges>
#include <stochjet/cluster/detail/batch.hpp>
#include <stochjet/cluster/detail/grow.hpp>
#include <stochjet/cluster/detail/read_jet.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/execution/executor.hpp>
#include <stochjet/kinematics/momentum_of.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

struct access {
  template <class Clusterer>
  static auto& recipe_of(Clusterer& clusterer) {
    return clusterer.recipe_;
  }
};

/// The calls of `clusterer` and `event_clusterer`. For the second, read "event" for "jet".
template <class Recipe>
class sampling_calls {
  using result = typename Recipe::result;

 public:
  /// The trees of one jet, on the calling thread.
  template <class Jet, class Projection = std::identity>
    requires four_vector_range<Jet, Projection>
  result sample(Jet&& constituents, const sample_options& options = {},
                Projection projection = {}) const {
    check_options(options, /*batch=*/false);
    Recipe::check(options);
    try {
      const prepared_jet jet =
          prepare(recipe_.algorithm, read_jet(constituents, projection, Recipe::input), options);
      Recipe::check(jet, options);
      return recipe_.sample(jet, options);
    } catch (const error&) {
      if (!options.jet_id) throw;
      std::rethrow_exception(naming(Recipe::input, *options.jet_id));
    }
  }

  /// The trees of each jet in a range of jets, in its order. A jet that fails does so alone.
  /// The ranges and the projection are used on the calling thread only.
  template <std::ranges::input_range Jets, executor Executor = serial,
            class Projection = std::identity>
    requires four_vector_range<std::ranges::range_reference_t<Jets>&, Projection>
  std::vector<batch_result<result>> sample_batch(Jets&& jets, const sample_options& options = {},
                                                 const Executor& run = {},
                                                 Projection projection = {}) const {
    return run_batch<result>(recipe_, jets, options, run, projection);
  }

  /// The same, but each jet keeps only its `mass_summary()`, so memory does not grow with the
  /// trees.
  template <std::ranges::input_range Jets, executor Executor = serial,
            class Projection = std::identity>
    requires std::same_as<result, ensemble> &&
             four_vector_range<std::ranges::range_reference_t<Jets>&, Projection>
  std::vector<batch_result<summary>> summarise_batch(Jets&& jets,
                                                     const sample_options& options = {},
                                                     const Executor& run = {},
                                                     Projection projection = {}) const {
    return run_batch<summary>(recipe_, jets, options, run, projection);
  }

 protected:
  explicit sampling_calls(Recipe recipe) : recipe_(std::move(recipe)) {
    auto& policies = recipe_.algorithm;
    check_policy(policies.distance);
    check_policy(policies.weight);
    check_policy(policies.veto);
    check_policy(policies.rng);
    recipe_.check();
    policies.profile = profile_of(policies.weight);
  }

 private:
  friend access;
  Recipe recipe_;
};

}  // namespace stochjet::detail
