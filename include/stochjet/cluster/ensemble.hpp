#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <stochjet/statistics/summary.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet {

/// The trees of one jet, as a range.
class ensemble {
 public:
  ensemble() = default;
  ensemble(std::vector<tree> trees, std::uint64_t jet_id, std::size_t constituents,
           const left_out_counts& left_out)
      : trees_(std::move(trees)),
        jet_id_(jet_id),
        constituents_(constituents),
        left_out_(left_out) {}

  std::size_t size() const { return trees_.size(); }
  const tree& operator[](std::size_t i) const { return trees_[i]; }
  auto begin() const { return trees_.begin(); }
  auto end() const { return trees_.end(); }

  /// The id that keyed the trees: the caller's, or the hash.
  std::uint64_t jet_id() const { return jet_id_; }
  /// How many particles took part.
  std::size_t constituents() const { return constituents_; }
  const left_out_counts& left_out() const { return left_out_; }

  std::vector<double> masses() const {
    std::vector<double> masses(size());
    for (std::size_t i = 0; i < size(); ++i) masses[i] = trees_[i].mass();
    return masses;
  }

  /// The mean, rms and volatility of the pruned mass, with their errors.
  summary mass_summary() const { return summarise(masses()); }
  double volatility() const { return mass_summary().volatility.value; }
  estimate window_fraction(const window& mass) const { return fraction_in(masses(), mass); }

 private:
  std::vector<tree> trees_;
  std::uint64_t jet_id_ = 0;
  std::size_t constituents_ = 0;
  left_out_counts left_out_;
};

/// One jet of a batch: its trees, or the reason why it has none.
class jet_result {
 public:
  jet_result() = default;
  explicit jet_result(ensemble trees) : trees_(std::move(trees)) {}
  jet_result(std::exception_ptr failure, std::string cause)
      : failure_(std::move(failure)), cause_(std::move(cause)) {}  // NOLINT(*-keyword-missing)

  explicit operator bool() const { return !failure_; }

  /// Throws the jet's exception, if it has one. The library's own name the jet's place in the
  /// batch.
  const ensemble& value() const {
    if (failure_) std::rethrow_exception(failure_);
    return trees_;
  }

  const ensemble& operator*() const { return value(); }
  const ensemble* operator->() const { return &value(); }

  /// What went wrong, for a caller who numbers jets in another way. It is empty for a good jet.
  const std::string& cause() const { return cause_; }

 private:
  ensemble trees_;
  std::exception_ptr failure_;
  std::string cause_;
};

}  // namespace stochjet
