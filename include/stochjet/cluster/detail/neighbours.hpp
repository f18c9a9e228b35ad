#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// u = (scale / d)^power. The scale keeps u² within the range of float.
template <lane_type Real>
class closeness {
 public:
  STOCHJET_LAYER closeness(double scale, double power, bool fractional)
      : scale_(scale), minus_power_(-power), fractional_(fractional) {}

  STOCHJET_LAYER Real operator()(const Real& d) const {
    if (fractional_) return exp2_above(minus_power_ * log2_below(d / scale_));
    return scale_ / d;
  }

  /// A lower bound on each of some distances, from an upper bound on their Σ u².
  STOCHJET_LAYER Real distance_below(const Real& squares) const {
    return fractional_ ? Real(0) : scale_ * inverse_sqrt_below(abs(squares));
  }

 private:
  Real scale_;
  Real minus_power_;
  bool fractional_;
};

/// Whether a pair is left out of the row of its member with pT `own`. A pair lies in both its rows,
/// or with a beam in the softer one's alone: an anti-kT row then has one partner that matters, near
/// the top of the table, where the hard one's row would have hundreds.
template <class Distance, lane_type Real>
STOCHJET_LAYER typename Real::mask is_foreign([[maybe_unused]] const Real& own,
                                              [[maybe_unused]] const Real& partner) {
  if constexpr (has_beam<Distance>) return partner < own;
  return false;
}

/// For each pseudojet, what bounds the weights of all its pairs, kept in O(N) a step.
template <lane_type Real, distance_policy Distance>
class neighbours {
 public:
  using mask = typename Real::mask;
  using index = typename Real::index;

  enum column : std::size_t {
    /// The distance to the nearest partner. A negative entry is stale: that partner has gone, and
    /// its size is a lower bound.
    nearest,
    sum,      ///< At least Σ u over all partners.
    squares,  ///< At least Σ u².
  };
  using row = table_row<Real, 3>;

  neighbours(const pseudojets<Real, Distance>& jets, faults<Real>& found, std::size_t size,
             double scale, double power)
      : jets_(jets),
        faults_(found),
        scale_(scale),
        power_(power),
        fractional_(power != 1),
        rows_(size + 1),
        changes_(std::min<std::size_t>(size, block)),
        start_(size) {}

  STOCHJET_LAYER const row* rows() const { return &rows_[0]; }
  STOCHJET_LAYER closeness<Real> measure() const { return {scale_, power_, fractional_}; }

  STOCHJET_LAYER void restart() {
    if (start_.restore(rows_)) return;
    for (int k = 0; k < jets_.size(); ++k) rows_[k] = scan(k, true);
    start_.save(rows_);
  }

  /// The exact d_min. A stale row is scanned again only when it could hold the closest pair.
  STOCHJET_LAYER Real closest_distance() {
    for (;;) {
      const auto [lowest, k] = lowest_row();
      const mask stale = lowest < 0 && faults_.sound();
      if (!any(stale)) {
        faults_.require(lowest < scale_ * (in_double<Real> ? 1e140 : 1e15),
                        "the smallest distance has grown to ", lowest, ", which is out of range");
        return lowest;
      }
      refresh(k, stale);
    }
  }

  /// Makes row `k` exact in the given lanes.
  STOCHJET_LAYER void refresh(const index& k, const mask& wanted) {
    const row fresh = scan(k, wanted);
    // The other lanes write to the spare row past the end.
    scatter(&rows_[0], select(wanted, k, jets_.size()), fresh);
  }

  /// Refreshes the stale row that is likeliest to be needed, as `replace` found it. Some lane needs
  /// a scan at nearly every step, so the others get theirs at no cost, and need fewer later.
  STOCHJET_LAYER void look_ahead(const index& likeliest) {
    const mask wanted = likeliest >= 0 && faults_.sound();
    if (any(wanted)) refresh(select(wanted, likeliest, 0), wanted);
  }

  /// Accounts for a step before the pseudojets do: `a` and `b` give way to `survivor`.
  /// Returns the stale row with the lowest bound, or −1.
  STOCHJET_LAYER index replace(const index& kept, const index& dropped, const particle<Real>& a,
                               const particle<Real>& b, const particle<Real>& survivor) {
    const int size = jets_.size();
    accumulator own;
    lowest_entry stale{infinity, -1};
    for (int first = 0; first < size; first += block) {
      const int end = std::min(first + block, size);
      measure_changes(first, end, a, b, survivor);
      apply_changes(first, end, kept, dropped, survivor, own, stale);
    }
    row* const rows = &rows_[0];
    replace_and_compact(rows, kept, finish(own, true), dropped, size - 1);
    return select(stale.at == size - 1, dropped, stale.at);
  }

 private:
  /// Float's, in double too, so that both precisions have the same envelopes.
  static constexpr double epsilon = std::numeric_limits<float>::epsilon();
  /// Keeps a sum an upper bound when a term that was most of it is taken out.
  static constexpr double rounding = 1 + 8 * epsilon;
  /// A policy may round d(a, b) and d(b, a) differently.
  static constexpr double asymmetry = 1 + 1e-4;

  static STOCHJET_LAYER Real unless([[maybe_unused]] const mask& foreign, const Real& value,
                                    [[maybe_unused]] double otherwise) {
    if constexpr (has_beam<Distance>) return select(foreign, otherwise, value);
    return value;
  }

  struct accumulator {
    Real smallest = infinity;
    Real first = 0;
    Real second = 0;

    STOCHJET_LAYER void add_unless(const mask& skip, const Real& d, const Real& u) {
      const Real term = select(skip, 0, u);
      smallest = min(select(skip, infinity, d), smallest);
      first += term;
      second += term * term;
    }
  };

  struct lowest_entry {
    Real value;
    index at;

    STOCHJET_LAYER mask offer(const Real& candidate, const index& row) {
      const mask lower = candidate < value;
      at = select(lower, row, at);
      value = min(candidate, value);
      return lower;
    }
  };

  /// What a step does to a row.
  struct change {
    Real nearer_gone;   ///< The lesser distance to the two that go.
    Real sum_gone;      ///< Their Σ u.
    Real squares_gone;  ///< Their Σ u².
    Real to_survivor;
    Real u_survivor;
  };

  /// Rows change a block at a time, in two loops. One loop would be a chain of dependent operations
  /// too long for the processor to overlap.
  static constexpr int block = 32;

  STOCHJET_LAYER void measure_changes(int first, int end, const particle<Real>& a,
                                      const particle<Real>& b, const particle<Real>& survivor) {
    const auto jets = jets_.read();
    const closeness<Real> u = measure();
    change* next = &changes_[0];
    for (int k = first; k < end; ++k, ++next) {
      const mask foreign_a = is_foreign<Distance>(jets.pt(k), a.pt());
      const mask foreign_b = is_foreign<Distance>(jets.pt(k), b.pt());
      const Real to_a = jets.distance(k, a);
      const Real to_b = jets.distance(k, b);
      const Real d = jets.distance(k, survivor);
      const Real u_a = unless(foreign_a, u(to_a), 0);
      const Real u_b = unless(foreign_b, u(to_b), 0);
      next->nearer_gone = min(unless(foreign_a, to_a, infinity), unless(foreign_b, to_b, infinity));
      next->sum_gone = u_a + u_b;
      next->squares_gone = u_a * u_a + u_b * u_b;
      next->to_survivor = d;
      next->u_survivor = u(d);
    }
  }

  STOCHJET_LAYER void apply_changes(int first, int end, const index& kept, const index& dropped,
                                    const particle<Real>& survivor, accumulator& own,
                                    lowest_entry& stale) {
    const auto jets = jets_.read();
    const closeness<Real> u = measure();
    row* const rows = &rows_[0];
    const change* next = &changes_[0];
    index at = first;
    for (int k = first; k < end; ++k, ++next, at += 1) {
      const mask foreign = is_foreign<Distance>(jets.pt(k), survivor.pt());
      const Real d = unless(foreign, next->to_survivor, infinity);
      const Real u_new = unless(foreign, next->u_survivor, 0);
      row& r = rows[k];
      const Real others = r[squares] * rounding - next->squares_gone;
      const Real bound = max(u.distance_below(others), abs(r[nearest]));
      const mask known = next->nearer_gone > r[nearest] * asymmetry && r[nearest] > 0;
      const mask exact = known || d <= bound;
      const mask gone = at == kept || at == dropped;
      stale.offer(select(exact || gone, infinity, bound), at);
      own.add_unless(gone || is_foreign<Distance>(survivor.pt(), jets.pt(k)), next->to_survivor,
                     next->u_survivor);
      r[nearest] = select(exact, min(d, bound), -bound);
      r[sum] = r[sum] * rounding - next->sum_gone + u_new;
      r[squares] = others + u_new * u_new;
    }
  }

  STOCHJET_LAYER row finish(const accumulator& own, const mask& active) {
    faults_.check_distances(active, own.smallest, own.first);
    const Real margin = 1 + (jets_.size() + 4) * epsilon;
    return {own.smallest, own.first * margin, own.second * margin};
  }

  STOCHJET_LAYER row scan(const index& self, const mask& active) {
    const auto jets = jets_.read();
    const closeness<Real> u = measure();
    const particle<Real> anchor = jets[self];
    accumulator own;
    index at = 0;
    for (int k = 0, size = jets_.size(); k < size; ++k, at += 1) {
      const Real d = jets.distance(k, anchor);
      own.add_unless(at == self || is_foreign<Distance>(anchor.pt(), jets.pt(k)), d, u(d));
    }
    return finish(own, active);
  }

  STOCHJET_LAYER lowest_entry lowest_row() const {
    const row* const rows = &rows_[0];
    lowest_entry lowest{infinity, 0};
    Real entry = infinity;
    index at = 0;
    for (int k = 0, size = jets_.size(); k < size; ++k, at += 1) {
      entry = select(lowest.offer(abs(rows[k][nearest]), at), rows[k][nearest], entry);
    }
    return {entry, lowest.at};
  }

  const pseudojets<Real, Distance>& jets_;
  faults<Real>& faults_;
  double scale_;
  double power_;
  bool fractional_;
  table<row> rows_;
  table<change> changes_;
  snapshot<row> start_;
};

}  // namespace stochjet::detail
