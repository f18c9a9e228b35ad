#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <stochjet/cluster/detail/grow.hpp>
#include <stochjet/cluster/detail/read_jet.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/execution/executor.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// Some of one jet's trees.
struct share {
  std::size_t jet = 0;
  std::size_t first = 0;
  std::size_t count = 0;
  double cost = 0;
};

/// Splits a batch into tasks, longest first. A jet that is a large part of the work is split by
/// trees, in whole SIMD groups, so that no thread is left to finish it alone.
inline std::vector<share> plan_shares(std::span<const std::size_t> sizes, std::size_t trees,
                                      std::size_t threads, bool divisible) {
  const auto cost_of_tree = [](std::size_t size) {
    return static_cast<double>(size * (size + 40));
  };
  double total = 0;
  for (const std::size_t size : sizes) total += cost_of_tree(size) * static_cast<double>(trees);
  const double fair = total / static_cast<double>(8 * threads);

  std::vector<share> shares;
  for (std::size_t jet = 0; jet < sizes.size(); ++jet) {
    const double cost = cost_of_tree(sizes[jet]);
    std::size_t length = trees;
    if (divisible && threads > 1 && cost * static_cast<double>(trees) > fair) {
      length = 16 * static_cast<std::size_t>(std::ceil(fair / cost / 16));
    }
    for (std::size_t first = 0; first < trees; first += length) {
      const std::size_t count = std::min(length, trees - first);
      shares.push_back({jet, first, count, cost * static_cast<double>(count)});
    }
  }
  std::sort(shares.begin(), shares.end(),
            [](const share& a, const share& b) { return a.cost > b.cost; });
  return shares;
}

/// A jet's failure. Where several of its shares fail, the earliest tree's counts, as in one thread.
class first_failure {
 public:
  explicit operator bool() const { return static_cast<bool>(exception_); }

  /// Call it in a handler.
  void record(std::size_t jet, std::size_t first_tree) {
    if (exception_ && first_tree_ <= first_tree) return;
    first_tree_ = first_tree;
    exception_ = naming_jet(jet);
    try {
      throw;
    } catch (const std::exception& problem) {
      cause_ = problem.what();
    } catch (...) {
      cause_ = "a policy threw an exception that is not a std::exception";
    }
  }

  jet_result result() const { return {exception_, cause_}; }

 private:
  std::exception_ptr exception_;
  std::string cause_;
  std::size_t first_tree_ = 0;
};

/// One jet of a batch on its way from momenta to trees. Its first share to start prepares it, and
/// its last to end frees all but the result.
class batch_jet {
 public:
  template <class Range, class Projection>
  batch_jet(std::size_t position, Range&& range, Projection& projection) : position_(position) {
    try {
      momenta_ = read_jet(std::forward<Range>(range), projection);
    } catch (const std::exception&) {
      failure_.record(position_, 0);
    }
  }

  std::size_t size() const { return momenta_.size(); }

  template <class Algorithm>
  void run(const Algorithm& algorithm, sample_options options, const share& part) {
    if (!options.jet_ids.empty()) options.jet_id = options.jet_ids[position_];
    if (!start(algorithm, options)) return;
    try {
      grower(algorithm, *prepared_, options)
          .grow(options.first_tree + part.first, std::span(trees_).subspan(part.first, part.count));
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_.record(position_, part.first);
    }
    const std::lock_guard lock(mutex_);
    done_ += part.count;
    if (done_ < options.trees) return;
    trees_made_ = ensemble_of(*prepared_, std::move(trees_));
    prepared_.reset();
  }

  jet_result result() && {
    return failure_ ? failure_.result() : jet_result(std::move(trees_made_));
  }

 private:
  /// Returns whether there are trees to grow.
  template <class Algorithm>
  bool start(const Algorithm& algorithm, const sample_options& options) {
    const std::lock_guard lock(mutex_);
    if (prepared_ || failure_) return prepared_.has_value();
    try {
      const std::vector<four_momentum> momenta = std::move(momenta_);
      prepared_jet jet = prepare(algorithm, momenta, options);
      trees_.resize(options.trees);
      prepared_ = std::move(jet);
    } catch (...) {
      failure_.record(position_, 0);
    }
    return prepared_.has_value();
  }

  std::size_t position_;
  std::vector<four_momentum> momenta_;
  std::optional<prepared_jet> prepared_;
  std::vector<tree> trees_;
  std::size_t done_ = 0;
  ensemble trees_made_;
  first_failure failure_;
  std::mutex mutex_;
};

template <class Algorithm, class Jets, executor Executor, class Projection>
std::vector<jet_result> run_batch(const Algorithm& algorithm, Jets&& range,
                                  const sample_options& options, const Executor& run,
                                  Projection& projection) {
  const std::size_t threads = std::max<std::size_t>(1, run.concurrency());
  std::deque<batch_jet> jets;
  for (auto&& jet : range) jets.emplace_back(jets.size(), jet, projection);
  std::vector<std::size_t> sizes(jets.size());
  std::transform(jets.begin(), jets.end(), sizes.begin(), std::mem_fn(&batch_jet::size));
  if (!options.jet_ids.empty() && options.jet_ids.size() != jets.size()) {
    throw option_error(
        message("jet_ids has ", options.jet_ids.size(), " ids for ", jets.size(), " jets"));
  }

  const std::vector<share> shares =
      plan_shares(sizes, options.trees, threads, algorithm.profile.method != sampling::classical);
  run(shares.size(),
      [&](std::size_t i) { jets[shares[i].jet].run(algorithm, options, shares[i]); });

  std::vector<jet_result> results;
  results.reserve(jets.size());
  for (batch_jet& jet : jets) results.push_back(std::move(jet).result());
  return results;
}

}  // namespace stochjet::detail
