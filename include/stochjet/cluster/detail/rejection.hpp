#pragma once

#include <algorithm>
#include <cstddef>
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

/// A bound on the weight of each pair in one row, as a function of the pair's closeness u.
template <lane_type Real>
struct row_envelope {
  Real top;
  Real linear;
  Real quadratic;

  STOCHJET_LAYER Real operator()(const Real& u) const {
    return min(u * min(u * quadratic, linear), top);
  }
};

/// The weight's bound at this step's d_min. It gives each row an envelope from its nearest partner.
template <lane_type Real>
class step_envelope {
 public:
  STOCHJET_LAYER step_envelope(const weight_bound& bound, const Real& d_min, const Real& u_max)
      : per_u2_(1 / (u_max * u_max)),
        first_(bound.first / u_max),
        second_(bound.second),
        intercept_(bound.intercept + bound.slope),
        slope_(bound.slope / d_min) {}

  STOCHJET_LAYER row_envelope<Real> of_row(const Real& nearest, const Real& u) const {
    const Real quadratic = min(exp2_above(intercept_ - slope_ * nearest), second_) * per_u2_;
    const Real linear = min(quadratic * u, first_);
    return {min(linear * u, 1), linear, quadratic};
  }

 private:
  Real per_u2_;
  Real first_;
  Real second_;
  Real intercept_;
  Real slope_;
};

/// Draws a pair in O(N) a proposal: a row by the total of its envelope, a partner by the envelope,
/// and then the pair with probability weight / envelope. A pair can come from either of its rows,
/// each with the same probability, so the result is exact for any envelopes above the weight.
template <lane_type Real, distance_policy Distance, weight_policy Weight>
class rejection_sampler {
 public:
  using mask = typename Real::mask;
  using index = typename Real::index;
  using rows_type = neighbours<Real, Distance>;

  rejection_sampler(const pseudojets<Real, Distance>& jets, rows_type& rows, faults<Real>& found,
                    const Weight& weight, const weight_profile& profile, std::size_t size)
      : jets_(jets),
        rows_(rows),
        faults_(found),
        weight_(weight),
        profile_(profile),
        totals_(size) {}

  /// Returns the lanes in which all `rounds` proposals were rejected.
  template <class Streams>
  STOCHJET_LAYER mask draw(Streams& streams, int rounds, row_pair<Real>& chosen) {
    const Real d_min = rows_.closest_distance();
    const closeness<Real> u = rows_.measure();
    const step_envelope<Real> step(profile_.bound, d_min, u(d_min));
    const Real total = weigh_rows(step);

    mask open = faults_.sound();
    for (; rounds > 0 && any(open); --rounds) {
      const index row = totals_.find(uniform<Real>(streams, open) * total, 0, jets_.size() - 1);
      const Real nearest = abs(gather(rows_.rows(), row, rows_type::nearest));
      const row_envelope<Real> envelope = step.of_row(nearest, u(nearest));
      const Real target = uniform<Real>(streams, open) * totals_.weight_of(row);
      const proposal partner = propose_partner(row, envelope, select(open, target, -1));

      const mask proposed = open && partner.found;
      const Real chance = uniform<Real>(streams, open) * rows_sharing(row, partner.at);
      const mask accepted =
          accept(proposed, partner.distance / d_min, envelope(u(partner.distance)), chance);
      chosen.first = select(accepted, row, chosen.first);
      chosen.second = select(accepted, partner.at, chosen.second);
      open = open && !accepted && faults_.sound();
    }
    return open;
  }

 private:
  /// A pass over a row stops once every lane has its partner, which it checks this often.
  static constexpr int stretch = has_beam<Distance> ? 16 : 64;

  struct proposal {
    index at;
    Real distance;
    mask found;
  };

  /// Bounds each row's total. Its nearest partner, where known, counts at the envelope's top and is
  /// taken out of the sums, which one close pair would otherwise rule.
  STOCHJET_LAYER Real weigh_rows(const step_envelope<Real>& step) {
    const closeness<Real> closeness_of = rows_.measure();
    const auto* const rows = rows_.rows();
    auto* const totals = totals_.rows();
    const int size = jets_.size();
    const Real partners = size - 1;
    Real total = 0;
    for (int k = 0; k < size; ++k) {
      const mask known = rows[k][rows_type::nearest] > 0;
      const Real nearest = abs(rows[k][rows_type::nearest]);
      const Real u = closeness_of(nearest);
      const row_envelope<Real> envelope = step.of_row(nearest, u);
      const Real apart = select(known, u, 0);
      const Real rest = min(envelope.quadratic * (rows[k][rows_type::squares] - apart * apart),
                            envelope.linear * (rows[k][rows_type::sum] - apart));
      const Real bound = min(select(known, envelope.top, 0) + rest, partners * envelope.top);
      total += bound;
      totals[k][running_totals<Real>::own] = bound;
      totals[k][running_totals<Real>::running] = total;
    }
    return total;
  }

  /// A target past the row's true total finds nothing, which counts as a rejection.
  STOCHJET_LAYER proposal propose_partner(const index& row, const row_envelope<Real>& envelope,
                                          const Real& target) const {
    const auto jets = jets_.read();
    const closeness<Real> u = rows_.measure();
    const particle<Real> anchor = jets[row];
    Real passed = 0;
    Real distance = infinity;
    index partner = 0;
    index at = 0;
    for (int k = 0, size = jets_.size(); k < size && any(passed <= target);) {
      for (const int pause = std::min(k + stretch, size); k < pause; ++k, at += 1) {
        const Real d = jets.distance(k, anchor);
        const mask reached = passed <= target;
        distance = select(reached, d, distance);
        partner = select(reached, at, partner);
        passed +=
            select(at == row || is_foreign<Distance>(anchor.pt(), jets.pt(k)), 0, envelope(u(d)));
      }
    }
    return {partner, distance, passed > target && partner != row};
  }

  /// In how many rows a pair lies, relative to most pairs.
  STOCHJET_LAYER Real rows_sharing([[maybe_unused]] const index& row,
                                   [[maybe_unused]] const index& partner) const {
    if constexpr (has_beam<Distance>) {
      const auto jets = jets_.read();
      return select(jets[row].pt() == jets[partner].pt(), Real(2), 1);
    }
    return 1;
  }

  STOCHJET_LAYER mask accept(const mask& proposed, const Real& ratio, const Real& envelope,
                             const Real& chance) {
    const Real x = select(proposed, max(ratio, 1), 1);
    const Real value = call_weight(weight_, x, Real(1), proposed);
    const Real weight = logarithmic<Weight> ? exp(value - profile_.top) : value / profile_.top;
    faults_.require(!proposed || ratio > 0.999, "the distance is not symmetric: a pair lies at ",
                    ratio, " of the smallest one");
    faults_.require(!proposed || (weight >= 0 && weight <= 1.01 * envelope + 1e-30),
                    "the weight is declared to fall, but it is negative, NaN or too large at "
                    "d/d_min = ",
                    x, "");
    return proposed && chance * envelope < weight;
  }

  const pseudojets<Real, Distance>& jets_;
  rows_type& rows_;
  faults<Real>& faults_;
  const Weight& weight_;
  weight_profile profile_;
  running_totals<Real> totals_;
};

}  // namespace stochjet::detail
