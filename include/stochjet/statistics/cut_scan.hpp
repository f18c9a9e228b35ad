#pragma once

#include <algorithm>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/random/rng.hpp>
#include <stochjet/statistics/bootstrap.hpp>
#include <stochjet/statistics/tally.hpp>
#include <utility>
#include <vector>

namespace stochjet {

struct bootstrap_options {
  std::size_t replicas = 200;
  std::uint32_t seed = 0;

  friend bool operator==(const bootstrap_options&, const bootstrap_options&) = default;
};

struct efficiency_point {
  double cut = 0;
  estimate efficiency;
};

/// Accumulates a sample for each of several volatility cuts, in memory that does not grow with it.
/// A jet enters each replica a Poisson(1) number of times, which its id decides. So the scans of
/// parts of a sample add up to that of the whole, and scans of the same jets are correlated as the
/// jets are, which the error of a ratio needs.
class cut_scan {
 public:
  static constexpr double no_cut = std::numeric_limits<double>::infinity();

  explicit cut_scan(std::vector<double> cuts = {}, const bootstrap_options& options = {})
      : cuts_(std::move(cuts)), options_(options) {
    for (const double cut : cuts_) detail::check_within("a volatility cut", cut, 0, no_cut);
    cuts_.push_back(no_cut);
    std::sort(cuts_.begin(), cuts_.end());
    cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
    const auto replicas = static_cast<double>(options.replicas);
    detail::check_within("replicas", replicas, 2, 1e6);
    detail::check_within("cuts times replicas", static_cast<double>(cuts_.size()) * replicas, 0,
                         1e7);
    bins_.resize(cuts_.size() * stride());
  }

  /// Ascending; the last is `no_cut`.
  const std::vector<double>& cuts() const { return cuts_; }

  /// `id` tells the jet from the others of its sample, as `ensemble::jet_id()` does.
  void add(std::uint64_t id, const weighted_jet& jet) {
    jet.check();
    tally* const bin = &bins_[bin_of(jet.volatility) * stride()];
    bin[0].add(jet);
    xoshiro128pp engine = keyed_xoshiro{}({options_.seed, id, ~std::uint64_t{0}});
    const boost::random::poisson_distribution<int> copies(1);
    for (std::size_t r = 1; r < stride(); ++r) bin[r].add(jet, copies(engine));
  }

  cut_scan& operator+=(const cut_scan& other) {
    if (cuts_ != other.cuts_ || options_ != other.options_) {
      throw option_error("scans merge only if they have the same cuts, replicas and seed");
    }
    for (std::size_t i = 0; i < bins_.size(); ++i) bins_[i] += other.bins_[i];
    return *this;
  }

  /// The whole sample, with a weight of 0 for the jets of volatility above the cut.
  replicated_tally passing(double cut = no_cut) const {
    const std::size_t last = bin_of(cut);
    if (cuts_[last] != cut) {
      throw option_error(detail::message(cut, " is not one of the scan's cuts"));
    }
    std::vector<tally> sums(stride());
    for (std::size_t i = 0; i < bins_.size(); ++i) {
      sums[i % stride()] += i / stride() <= last ? bins_[i] : tally{.jets = bins_[i].jets};
    }
    return {sums.front(), {sums.begin() + 1, sums.end()}};
  }

  /// ⟨τ⟩ at each cut. It is empty until a jet is added.
  std::vector<efficiency_point> efficiency_curve() const {
    std::vector<efficiency_point> curve;
    for (const double cut : cuts_) {
      if (const auto value = bootstrap(efficiency, passing(cut))) curve.push_back({cut, *value});
    }
    return curve;
  }

  /// All of it as finite numbers, to carry from a job to the one that merges.
  std::vector<double> state() const {
    std::vector<double> numbers{format, static_cast<double>(options_.replicas),
                                static_cast<double>(options_.seed),
                                static_cast<double>(cuts_.size() - 1)};
    numbers.insert(numbers.end(), cuts_.begin(), cuts_.end() - 1);
    for (const tally& t : bins_) {
      numbers.insert(numbers.end(),
                     {t.jets, t.weight, t.weight_mean, t.weight2, t.weight2_mean, t.weight2_mean2});
    }
    return numbers;
  }

  static cut_scan from_state(std::span<const double> numbers) {
    const auto require = [](bool holds, const char* cause) {
      if (!holds) throw input_error(detail::message("this is not the state of a scan: ", cause));
    };
    const auto is_count = [](double x) { return x >= 0 && x < 0x1p32 && x == std::floor(x); };
    require(numbers.size() >= 4 && numbers[0] == format, "it does not start with format version 1");
    require(std::ranges::all_of(numbers.first(4), is_count), "its header is damaged");
    require(std::ranges::all_of(numbers, [](double x) { return std::isfinite(x); }),
            "a number is not finite");
    require(static_cast<double>(numbers.size()) ==
                4 + numbers[3] + 6 * (numbers[3] + 1) * (numbers[1] + 1),
            "its length does not fit its header");
    const auto cuts = numbers.subspan(4, static_cast<std::size_t>(numbers[3]));
    require(std::ranges::adjacent_find(cuts, std::greater_equal{}) == cuts.end(),
            "its cuts do not ascend");
    cut_scan scan({cuts.begin(), cuts.end()},
                  {static_cast<std::size_t>(numbers[1]), static_cast<std::uint32_t>(numbers[2])});
    const double* x = numbers.data() + 4 + cuts.size();
    for (tally& t : scan.bins_) {
      t = {x[0], x[1], x[2], x[3], x[4], x[5]};
      x += 6;
    }
    return scan;
  }

 private:
  static constexpr double format = 1;

  std::size_t stride() const { return options_.replicas + 1; }

  std::size_t bin_of(double volatility) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(cuts_, volatility) - cuts_.begin());
  }

  std::vector<double> cuts_;
  bootstrap_options options_;
  /// For the jets between each cut and the one below it, the nominal tally and then the replicas.
  std::vector<tally> bins_;
};

}  // namespace stochjet
