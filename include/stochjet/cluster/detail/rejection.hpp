#pragma once

#include <cstddef>
#include <stochjet/cluster/detail/envelope.hpp>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/neighbours.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/detail/running_totals.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/random/lane_streams.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// Draws a row by a bound on its pairs' envelopes, a partner by the envelope, and then accepts the
/// pair with probability weight / envelope. That is exact for any envelope above the weight.
/// With many pseudojets the bounds come from `neighbours`, in O(N). With few, it is faster to add
/// up every pair's envelope, row i holding the pairs j < i, since then few proposals fail.
template <lane_type Real, distance_policy Distance, weight_policy Weight>
class rejection_sampler {
 public:
  using mask = typename Real::mask;
  using index = typename Real::index;
  using rows_type = neighbours<Real, Distance>;

  template <class Memory>
  STOCHJET_LAYER rejection_sampler(Memory& memory, const pseudojets<Real, Distance>& jets,
                                   rows_type& rows, faults<Real>& found, const Weight& weight,
                                   const weight_profile& profile, std::size_t size, std::size_t few)
      : jets_(jets),
        rows_(rows),
        faults_(found),
        weight_(weight),
        profile_(profile),
        totals_(memory, size),
        distances_(memory, keeps_distances ? few * few / 2 : 0) {}

  /// Returns the lanes in which all `rounds` proposals were rejected.
  template <class Streams>
  STOCHJET_LAYER mask draw(Streams& streams, bool many, int rounds, row_pair<Real>& chosen) {
    const Real d_min = many ? rows_.closest_distance() : list_distances();
    faults_.check_closest(d_min, many ? rows_.scale() : max(rows_.scale(), 1e15));
    const pair_envelope<Real> envelope(profile_.shape, d_min);
    const Real total = many ? bound_rows(envelope, d_min) : add_rows(envelope);

    mask open = faults_.sound();
    for (; rounds > 0 && any(open); --rounds) {
      const index row = totals_.find(uniform<Real>(streams, open) * total, 0, jets_.size() - 1);
      const Real target = select(open, uniform<Real>(streams, open) * totals_.weight_of(row), -1);
      const proposal partner =
          many ? among_older(row, envelope, target) : among_earlier(row, envelope, target);
      const mask accepted = accept(open && partner.found, partner.distance / d_min,
                                   envelope(partner.distance), uniform<Real>(streams, open));
      chosen.first = select(accepted, row, chosen.first);
      chosen.second = select(accepted, partner.at, chosen.second);
      open = open && !accepted && faults_.sound();
    }
    return open;
  }

 private:
  /// A GPU runs one lane of float, and the distances of all its threads would fit in no cache.
  static constexpr bool keeps_distances = Real::width > 1 || in_double<Real>;

  struct proposal {
    index at;
    Real distance;
    mask found;
  };

  /// Goes through all pairs, and returns the smallest distance.
  STOCHJET_LAYER Real list_distances() {
    const auto jets = jets_.read();
    const table<Real> distances = distances_;
    Real smallest = infinity;
    Real total = 0;
    for (int i = 1, next = 0, size = jets_.size(); i < size; ++i) {
      const particle<Real> anchor = jets[i];
      for (int j = 0; j < i; ++j) {
        const Real d = jets.bare_distance(anchor, j);
        if constexpr (keeps_distances) distances[next++] = d;
        smallest = least(d, smallest);
        total += d;
      }
    }
    faults_.check_distances(true, jets.floored(smallest), total);
    return jets.floored(smallest);
  }

  STOCHJET_LAYER Real add_rows(const pair_envelope<Real>& envelope) {
    const auto jets = jets_.read();
    const table<Real> distances = distances_;
    auto totals = totals_.fill();
    for (int i = 0, next = 0, size = jets_.size(); i < size; ++i) {
      const particle<Real> anchor = jets[i];
      Real row = 0;
      for (int j = 0; j < i; ++j) {
        row += envelope(keeps_distances ? distances[next++] : jets.bare_distance(anchor, j));
      }
      totals.add(i, row);
    }
    return totals.total;
  }

  STOCHJET_LAYER Real bound_rows(const pair_envelope<Real>& envelope, const Real& d_min) {
    const sum_envelope<Real> of_others(profile_.moments, d_min, rows_.measure()(d_min));
    const auto rows = rows_.rows();
    auto totals = totals_.fill();
    for (int k = 0, size = jets_.size(); k < size; ++k) {
      const auto& r = rows[k];
      totals.add(
          k, envelope(r[rows_type::nearest]) + of_others(r[rows_type::second], r[rows_type::age],
                                                         r[rows_type::sum], r[rows_type::squares]));
    }
    return totals.total;
  }

  STOCHJET_LAYER proposal among_earlier(const index& row, const pair_envelope<Real>& envelope,
                                        const Real& target) const {
    return walk(row, row, target,
                [&](const Real& sum, int /*k*/, const Real& d) { return sum + envelope(d); });
  }

  STOCHJET_LAYER proposal among_older(const index& row, const pair_envelope<Real>& envelope,
                                      const Real& target) const {
    const auto rows = rows_.rows();
    const Real age = gather(rows, row, rows_type::age);
    return walk(row, jets_.size(), target, [&](const Real& sum, int k, const Real& d) {
      return add_if(rows[k][rows_type::age] < age, sum, envelope(d));
    });
  }

  /// The partner, before row `end`, at which the envelopes add up to more than the target. A target
  /// past their total finds nothing, which counts as a rejection. `add` adds one row to their sum.
  template <class Add>
  STOCHJET_LAYER proposal walk(const index& row, const index& end, const Real& target,
                               const Add& add) const {
    const auto jets = jets_.read();
    const particle<Real> anchor = jets[row];
    Real passed = 0;
    Real distance = infinity;
    index partner = -1;
    for (int k = 0, size = jets_.size(); k < size && any(passed <= target);) {
      for (const int pause = min(k + stretch, size); k < pause; ++k) {
        const Real d = jets.bare_distance(anchor, k);
        const mask reached = passed <= target;
        distance = select(reached, d, distance);
        partner = count_if(reached, partner);
        passed = add(passed, k, d);
      }
    }
    return {partner, jets.floored(distance), passed > target && partner < end};
  }

  STOCHJET_LAYER mask accept(const mask& proposed, const Real& ratio, const Real& envelope,
                             const Real& chance) {
    const Real x = select(proposed, max(ratio, 1), 1);
    const Real value = call_weight(weight_, x, Real(1), proposed);
    const Real weight = logarithmic<Weight> ? exp(value - profile_.top) : value / profile_.top;
    faults_.require(!proposed || (weight >= 0 && weight <= 1.01 * envelope),
                    "the weight is declared to fall, but it is negative, NaN or too large at "
                    "d/d_min = ",
                    x, "");
    return proposed && chance * envelope < weight;
  }

  /// A pass over a row stops once every lane has its partner, which it checks this often.
  static constexpr int stretch = 32;

  const pseudojets<Real, Distance>& jets_;
  rows_type& rows_;
  faults<Real>& faults_;
  const Weight& weight_;
  const weight_profile& profile_;
  running_totals<Real> totals_;
  table<Real> distances_;
};

}  // namespace stochjet::detail
