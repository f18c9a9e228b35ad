#pragma once

#include <cstddef>
#include <limits>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/detail/running_totals.hpp>
#include <stochjet/random/lane_streams.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// Weighs every pair: O(N²) a step in O(N) memory, for any weight. Row i holds the pairs j < i.
template <lane_type Real, distance_policy Distance, weight_policy Weight>
class all_pairs_sampler {
 public:
  using mask = typename Real::mask;
  using index = typename Real::index;

  template <class Memory>
  STOCHJET_LAYER all_pairs_sampler(Memory& memory, const pseudojets<Real, Distance>& jets,
                                   faults<Real>& found, const Weight& weight, bool falls,
                                   std::size_t size)
      : jets_(jets), faults_(found), weight_(weight), falls_(falls), totals_(memory, size) {}

  template <class Streams>
  STOCHJET_LAYER void draw(Streams& streams, const mask& open, row_pair<Real>& chosen) {
    const weighing step = weigh(open);
    const int size = jets_.size();
    const Real row_target = uniform<Real>(streams, open) * step.total;
    const index row = totals_.find(row_target, 1, size - 1);

    const auto jets = jets_.read();
    const particle<Real> anchor = jets[row];
    const Real target = uniform<Real>(streams, open) * totals_.weight_of(row);
    Real passed = 0;
    index partner = 0;
    index next = 1;
    for (int j = 0; j < size - 2; ++j, next += 1) {
      const mask inside = next < row;
      passed += weight_of(select(inside, jets.distance(j, anchor), step.d_min), step);
      partner = count_if(inside && passed <= target, partner);
    }
    chosen.first = select(open, row, chosen.first);
    chosen.second = select(open, partner, chosen.second);
  }

  /// ln Ω of one pair at this step.
  STOCHJET_LAYER Real log_probability(int i, int j) {
    const weighing step = weigh(true);
    const auto jets = jets_.read();
    const Real value = call_weight(weight_, jets.distance(j, jets[i]), step.d_min);
    return (logarithmic<Weight> ? value - step.shift : log(value)) - log(step.total);
  }

 private:
  struct weighing {
    Real d_min;
    Real shift;  ///< The largest log weight, which is taken off all of them.
    Real total;
  };

  STOCHJET_LAYER Real weight_of(const Real& d, const weighing& step) const {
    const Real value = call_weight(weight_, d, step.d_min);
    if constexpr (logarithmic<Weight>) {
      // The C library is slow, and these would not change the total.
      if (in_double<Real> && (value - step.shift)[0] < -55) return 0;
      return exp(value - step.shift);
    } else {
      return select(value < 0, not_a_number, value);
    }
  }

  STOCHJET_LAYER Real closest_distance(const mask& open) {
    const auto jets = jets_.read();
    Real smallest = infinity;
    Real total = 0;
    for (int i = 1, size = jets_.size(); i < size; ++i) {
      const particle<Real> anchor = jets[i];
      for (int j = 0; j < i; ++j) {
        const Real d = jets.distance(j, anchor);
        smallest = min(d, smallest);
        total += d;
      }
    }
    faults_.check_distances(open, smallest, total);
    return smallest;
  }

  STOCHJET_LAYER Real largest_log_weight(const Real& d_min) const {
    Real largest = call_weight(weight_, d_min, d_min);
    if (falls_) return largest;
    const auto jets = jets_.read();
    for (int i = 1, size = jets_.size(); i < size; ++i) {
      const particle<Real> anchor = jets[i];
      for (int j = 0; j < i; ++j) {
        largest = max(call_weight(weight_, jets.distance(j, anchor), d_min), largest);
      }
    }
    return largest;
  }

  STOCHJET_LAYER weighing weigh(const mask& open) {
    weighing step{closest_distance(open), 0, 0};
    if constexpr (logarithmic<Weight>) step.shift = largest_log_weight(step.d_min);
    const auto jets = jets_.read();
    auto totals = totals_.fill();
    for (int i = 1, size = jets_.size(); i < size; ++i) {
      const particle<Real> anchor = jets[i];
      Real row = 0;
      for (int j = 0; j < i; ++j) row += weight_of(jets.distance(j, anchor), step);
      totals.add(i, row);
    }
    step.total = totals.total;
    check(open, step);
    return step;
  }

  STOCHJET_LAYER void check(const mask& open, const weighing& step) {
    constexpr double least = std::numeric_limits<typename Real::value_type>::min() * 1e12;
    faults_.require(!open || (step.total > least && step.total < infinity),
                    "the weights of a step sum to ", step.total,
                    "; each must be finite and not negative, and one positive (if they are out of "
                    "range, give log_weight)");
    if constexpr (!in_double<Real>) {
      // A large log weight has few decimals in float, which matters if the top pair has rivals.
      const Real rounding = abs(step.shift) * 2e-7;
      faults_.require(!open || rounding * (min(step.total, 2) - 0.999) < 1e-3, "", rounding, "");
    }
  }

  const pseudojets<Real, Distance>& jets_;
  faults<Real>& faults_;
  const Weight& weight_;
  bool falls_;
  running_totals<Real> totals_;
};

}  // namespace stochjet::detail
