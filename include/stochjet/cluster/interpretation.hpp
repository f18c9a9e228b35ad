#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/statistics/summary.hpp>
#include <utility>
#include <vector>

namespace stochjet {

struct found_jet {
  four_momentum momentum;
  std::vector<std::size_t> constituents;  ///< Indices into the user's range, ascending.

  friend bool operator==(const found_jet&, const found_jet&) = default;
};

/// One clustering of an event: its jets, as a range, hardest first.
class interpretation {
 public:
  interpretation() = default;
  interpretation(std::vector<found_jet> jets, std::optional<double> log_probability)
      : jets_(std::move(jets)), log_probability_(log_probability) {}

  std::size_t size() const { return jets_.size(); }
  bool empty() const { return jets_.empty(); }
  const found_jet& operator[](std::size_t i) const { return jets_[i]; }
  auto begin() const { return jets_.begin(); }
  auto end() const { return jets_.end(); }

  /// Of the sequence of steps that led here. Many sequences give the same jets.
  double log_probability() const {
    if (!log_probability_) detail::refuse_unrecorded("log_probability");
    return *log_probability_;
  }

  friend bool operator==(const interpretation&, const interpretation&) = default;

 private:
  std::vector<found_jet> jets_;
  std::optional<double> log_probability_;
};

/// The interpretations of one event, as a range.
class event_ensemble : public detail::draws<interpretation> {
 public:
  using draws::draws;

  /// The share of the interpretations that pass, with its binomial error.
  template <std::predicate<const interpretation&> Cut>
  estimate cut_weight(const Cut& passes) const {
    return detail::share(static_cast<std::size_t>(std::count_if(begin(), end(), passes)), size());
  }
};

using event_result = batch_result<event_ensemble>;

}  // namespace stochjet
