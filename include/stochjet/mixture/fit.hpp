#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/mixture/detail/chain.hpp>
#include <stochjet/mixture/subset.hpp>
#include <stochjet/statistics/chains.hpp>
#include <stochjet/statistics/summary.hpp>
#include <utility>
#include <vector>

namespace stochjet {

/// What the sampler found in one event. `k` numbers the components, in the order they were given.
class mixture_fit {
 public:
  /// `labels` has each observation's component, `unlabelled`, or `outside`.
  mixture_fit(detail::chain_results chains, const detail::density_table& table,
              std::span<const int> labels)
      : chains_(std::move(chains)), free_(table.size()), memberships_(table.components()) {
    const std::vector<double> free_memberships = std::exchange(chains_.memberships, {});
    for (std::size_t k = 0; k < components(); ++k) {
      std::vector<double> draws;
      for (const auto& chain : trace(k)) draws.insert(draws.end(), chain.begin(), chain.end());
      fractions_.push_back(
          summarise(std::span(draws).last(chains_.deterministic ? 1 : draws.size())));
      std::size_t next = 0;
      memberships_[k].reserve(labels.size());
      for (const int label : labels) {
        memberships_[k].push_back(
            label == unlabelled ? std::min(free_memberships[table.place(next++, k)], 1.0)
            : label == outside  ? fraction(k)
                                : static_cast<double>(std::cmp_equal(label, k)));
      }
    }
    unexplained_ = static_cast<std::size_t>(std::ranges::count(labels, outside));
  }

  static constexpr int outside = -2;

  std::size_t components() const { return memberships_.size(); }
  std::size_t size() const { return memberships_.front().size(); }
  /// Observations with no label and no density in any component. They take no part in the fit, and
  /// their memberships are the fractions.
  std::size_t unexplained() const { return unexplained_; }
  /// Observations that were neither labelled nor unexplained.
  std::size_t sampled() const { return free_; }

  /// The mean over the chains, or a deterministic update's last value.
  double fraction(std::size_t k) const { return fractions_[checked(k)].mean.value; }

  /// The rms of the fraction along the chains. This is not its error, which is several times larger
  /// when observations come in clusters: see `fraction_calibration`.
  double spread(std::size_t k) const { return fractions_[checked(k)].rms.value; }

  /// Each observation's probability of belonging to the component.
  std::span<const double> memberships(std::size_t k) const& { return memberships_[checked(k)]; }
  void memberships(std::size_t k) const&& = delete;

  /// The component's share of a subset of the observations, such as a jet; 0 for an empty one.
  template <index_range Indices>
  double fraction_in(Indices&& indices, std::size_t k) const {
    return fraction_in(indices, k, [](std::size_t) { return 1.0; });
  }

  /// The same with `weight(index)` on each, such as its pT.
  template <index_range Indices, std::invocable<std::size_t> Weight>
  double fraction_in(Indices&& indices, std::size_t k, const Weight& weight) const {
    const auto member = [values = memberships(k)](std::size_t i) { return values[i]; };
    return detail::mean_over(indices, size(), member, weight);
  }

  /// The fraction after each recorded iteration, for each chain.
  std::vector<std::vector<double>> trace(std::size_t k) const {
    std::vector<std::vector<double>> values(chains_.chains);
    std::size_t at = checked(k);
    for (std::vector<double>& chain : values) {
      chain.resize(chains_.trace.size() / components() / chains_.chains);
      for (double& x : chain) x = chains_.trace[std::exchange(at, at + components())];
    }
    return values;
  }

  /// These two are 1 for a deterministic update.
  double r_hat(std::size_t k) const {
    return chains_.deterministic ? 1 : stochjet::r_hat(trace(k));
  }

  double effective_sample_size(std::size_t k) const {
    return chains_.deterministic ? 1 : stochjet::effective_sample_size(trace(k));
  }

  /// Every fraction has R-hat below 1.1 and no chain ended stuck at 0, or a deterministic update
  /// has reached its fixed point.
  bool converged() const {
    if (chains_.deterministic) return chains_.settled;
    const auto stuck = [](const std::vector<double>& chain) { return chain.back() == 0; };
    for (std::size_t k = 0; k < components(); ++k) {
      if (r_hat(k) >= 1.1 || std::ranges::any_of(trace(k), stuck)) return false;
    }
    return true;
  }

 private:
  std::size_t checked(std::size_t k) const {
    if (k < components()) return k;
    throw option_error(detail::message("there is no component ", k, " among ", components()));
  }

  detail::chain_results chains_;
  std::size_t free_;
  std::size_t unexplained_ = 0;
  std::vector<std::vector<double>> memberships_;
  std::vector<summary> fractions_;
};

}  // namespace stochjet
