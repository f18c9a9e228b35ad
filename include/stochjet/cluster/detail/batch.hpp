#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <stochjet/cluster/detail/grow.hpp>
#include <stochjet/cluster/detail/portions.hpp>
#include <stochjet/cluster/detail/read_jet.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/execution/executor.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// A jet's failure. Where several of its portions fail, the earliest tree's counts, as in one
/// thread.
class first_failure {
 public:
  explicit operator bool() const { return static_cast<bool>(exception_); }

  /// Call it in a handler.
  void record(const input_kind& kind, std::size_t jet, std::size_t first_tree) {
    if (exception_ && first_tree_ <= first_tree) return;
    first_tree_ = first_tree;
    exception_ = naming(kind, jet);
    try {
      throw;
    } catch (const std::exception& problem) {
      cause_ = problem.what();
    } catch (...) {
      cause_ = "a policy threw an exception that is not a std::exception";
    }
  }

  template <class Ensemble>
  batch_result<Ensemble> result() const {
    return {exception_, cause_};
  }

 private:
  std::exception_ptr exception_;
  std::string cause_;
  std::size_t first_tree_ = 0;
};

/// One jet of a batch on its way from momenta to trees. Its first portion to start prepares it, and
/// its last to end frees all but the outcome: the ensemble, or its summary.
template <class Recipe, class Outcome>
class batch_jet {
  using Ensemble = typename Recipe::result;

 public:
  template <class Range, class Projection>
  batch_jet(std::size_t position, Range&& range, Projection& projection) : position_(position) {
    try {
      momenta_ = read_jet(std::forward<Range>(range), projection, Recipe::input);
      size_ = momenta_.size();
    } catch (const std::exception&) {
      failure_.record(Recipe::input, position_, 0);
    }
  }

  std::size_t size() const { return size_; }
  /// Until it starts.
  std::span<const four_momentum> momenta() const { return momenta_; }

  /// Returns null if it has failed.
  const prepared_jet* start(const Recipe& recipe, const sample_options& options) {
    const std::lock_guard lock(mutex_);
    if (!prepared_ && !failure_) try_to_prepare(recipe, options);
    return prepared_ ? &*prepared_ : nullptr;
  }

  void run(const Recipe& recipe, const sample_options& options, const portion& part,
           grown_ahead ahead = {}) {
    if (start(recipe, options) == nullptr) return;
    try {
      if (options.until) {
        settle(outcome_of(recipe.sample(*prepared_, options)));
      } else {
        recipe.grow(*prepared_, options, options.first_tree + part.first,
                    room(options.trees).subspan(part.first, part.count), ahead);
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_.record(Recipe::input, position_, part.first);
    }
    const std::lock_guard lock(mutex_);
    done_ += part.count;
    if (done_ < options.trees) return;
    if (!options.until) settle(outcome_of(draws_of<Ensemble>(*prepared_, std::move(items_))));
    prepared_.reset();
  }

  void settle(Outcome made) { made_ = std::move(made); }
  bool is_done() const { return made_.has_value(); }

  batch_result<Outcome> result() && {
    return failure_ ? failure_.result<Outcome>() : batch_result(std::move(*made_));
  }

 private:
  static Outcome outcome_of(Ensemble made) {
    if constexpr (std::same_as<Outcome, summary>) {
      return made.mass_summary();
    } else {
      return made;
    }
  }

  std::span<typename Recipe::item> room(std::size_t trees) {
    const std::lock_guard lock(mutex_);
    if (items_.empty()) items_.resize(trees);
    return items_;
  }

  void try_to_prepare(const Recipe& recipe, sample_options options) {
    if (!options.jet_ids.empty()) options.jet_id = options.jet_ids[position_];
    try {
      const std::vector<four_momentum> momenta = std::move(momenta_);
      prepared_jet jet = prepare(recipe.algorithm, momenta, options);
      Recipe::check(jet, options);
      prepared_ = std::move(jet);
    } catch (...) {
      failure_.record(Recipe::input, position_, 0);
    }
  }

  std::size_t position_;
  std::size_t size_ = 0;
  std::vector<four_momentum> momenta_;
  std::optional<prepared_jet> prepared_;
  std::vector<typename Recipe::item> items_;
  std::size_t done_ = 0;
  std::optional<Outcome> made_;
  first_failure failure_;
  std::mutex mutex_;
};

template <class Recipe, class Outcome, executor Executor>
void run_jets(const Recipe& recipe, std::deque<batch_jet<Recipe, Outcome>>& jets,
              const sample_options& options, const Executor& run) {
  const std::size_t threads = std::max<std::size_t>(1, run.concurrency());
  std::vector<std::size_t> sizes(jets.size());
  std::transform(jets.begin(), jets.end(), sizes.begin(),
                 [](const auto& jet) { return jet.size(); });
  const bool divisible = recipe.algorithm.profile.method != sampling::classical && !options.until;
  const std::vector<portion> portions = plan_portions(sizes, options.trees, threads, divisible);
  run(portions.size(),
      [&](std::size_t i) { jets[portions[i].jet].run(recipe, options, portions[i]); });
}

template <class Outcome, class Recipe, class Jets, executor Executor, class Projection>
auto run_batch(const Recipe& recipe, Jets&& range, const sample_options& options,
               const Executor& run, Projection& projection) {
  check_options(options, /*batch=*/true);
  Recipe::check(options);
  std::deque<batch_jet<Recipe, Outcome>> jets;
  for (auto&& jet : range) jets.emplace_back(jets.size(), jet, projection);
  if (!options.jet_ids.empty() && options.jet_ids.size() != jets.size()) {
    throw option_error(message("jet_ids has ", options.jet_ids.size(), " ids for ", jets.size(),
                               " ", Recipe::input.whole, "s"));
  }
  run_jets(recipe, jets, options, run);

  std::vector<batch_result<Outcome>> results;
  results.reserve(jets.size());
  for (auto& jet : jets) results.push_back(std::move(jet).result());
  return results;
}

}  // namespace stochjet::detail
