#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <stochjet/statistics/summary.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet {
namespace detail {

/// The clusterings of one jet or event, as a range.
template <class Item>
class draws {
 public:
  draws() = default;
  draws(std::vector<Item> items, std::uint64_t jet_id, std::size_t constituents,
        const left_out_counts& left_out)
      : items_(std::move(items)),
        jet_id_(jet_id),
        constituents_(constituents),
        left_out_(left_out) {}

  std::size_t size() const { return items_.size(); }
  const Item& operator[](std::size_t i) const { return items_[i]; }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  /// The id that keyed the random streams: the caller's, or the hash.
  std::uint64_t jet_id() const { return jet_id_; }
  /// How many particles took part.
  std::size_t constituents() const { return constituents_; }
  const left_out_counts& left_out() const { return left_out_; }

  /// A function's value on each clustering.
  template <std::invocable<const Item&> Function>
  std::vector<double> values_of(const Function& function) const {
    std::vector<double> values(size());
    std::transform(begin(), end(), values.begin(), [&function](const Item& item) {
      return static_cast<double>(std::invoke(function, item));
    });
    return values;
  }

 private:
  std::vector<Item> items_;
  std::uint64_t jet_id_ = 0;
  std::size_t constituents_ = 0;
  left_out_counts left_out_;
};

}  // namespace detail

/// The trees of one jet, as a range.
class ensemble : public detail::draws<tree> {
 public:
  using draws::draws;
  ensemble(draws trees, bool settled) : draws(std::move(trees)), settled_(settled) {}

  std::vector<double> masses() const {
    return values_of([](const tree& each) { return each.mass(); });
  }

  /// Each tree's value of `sample_options::observables[k]`.
  std::vector<double> values(std::size_t k) const {
    return values_of([k](const tree& each) { return each.value(k); });
  }

  /// The mean, rms and volatility of the groomed mass, with their errors.
  summary mass_summary() const { return summarise(masses()); }
  double volatility() const { return mass_summary().volatility.value; }
  estimate window_fraction(const window& mass) const { return fraction_in(masses(), mass); }

  /// Whether `sample_options::until` was met within the cap on trees.
  bool settled() const { return settled_; }

 private:
  bool settled_ = false;
};

/// One jet or event of a batch: its clusterings, or the reason why it has none.
template <class Ensemble>
class batch_result {
 public:
  batch_result() = default;
  explicit batch_result(Ensemble made) : made_(std::move(made)) {}
  batch_result(std::exception_ptr failure, std::string cause)
      : failure_(std::move(failure)), cause_(std::move(cause)) {}  // NOLINT(*-keyword-missing)

  explicit operator bool() const { return !failure_; }

  /// Throws the jet's exception, if it has one. The library's own name the jet's place in the
  /// batch.
  const Ensemble& value() const {
    if (failure_) std::rethrow_exception(failure_);
    return made_;
  }

  const Ensemble& operator*() const { return value(); }
  const Ensemble* operator->() const { return &value(); }

  /// What went wrong, for a caller who numbers jets in another way. It is empty for a good jet.
  const std::string& cause() const { return cause_; }

 private:
  Ensemble made_;
  std::exception_ptr failure_;
  std::string cause_;
};

using jet_result = batch_result<ensemble>;

}  // namespace stochjet
