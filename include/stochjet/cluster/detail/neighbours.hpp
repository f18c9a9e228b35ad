#pragma once

#include <cstddef>
#include <limits>
#include <stochjet/cluster/detail/envelope.hpp>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/table.hpp>
#include <utility>

namespace stochjet::detail {

/// For each pseudojet, what bounds the weights of its pairs with the older ones, kept in O(N) a
/// step. A row never gains a pair, so it is scanned once, and after that only loses terms.
template <lane_type Real, distance_policy Distance>
class neighbours {
 public:
  using mask = typename Real::mask;
  using index = typename Real::index;

  /// Distances here are bare, and taken from the younger to the older, so that a pair which goes
  /// is known by the bits of its distance.
  enum column : std::size_t {
    age,      ///< How many pseudojets are older, which is the number of the row's pairs.
    nearest,  ///< The distance of its closest pair, or ∞ once that has gone: the row is stale.
    second,   ///< At most the distance of each other pair.
    sum,      ///< At least their Σ u.
    squares,  ///< At least their Σ u².
  };
  using row = table_row<Real, 5>;

  template <class Memory>
  STOCHJET_LAYER neighbours(Memory& memory, const pseudojets<Real, Distance>& jets,
                            faults<Real>& found, std::size_t size, double scale, double power)
      : jets_(jets),
        faults_(found),
        scale_(scale),
        power_(power),
        rows_(memory, size + 1),
        start_(memory, size) {}

  STOCHJET_LAYER table<row> rows() const { return rows_; }
  STOCHJET_LAYER double scale() const { return scale_; }
  STOCHJET_LAYER closeness<Real> measure() const { return {scale_, power_}; }

  STOCHJET_LAYER void restart() {
    if (!start_.restore(rows_)) {
      const int size = jets_.size();
      const bool rising = harder_is_older();
      for (int k = 0; k < size; ++k) rows_[k][age] = rising ? k : size - 1 - k;
      for (int k = 0; k < size; ++k) {
        rows_[k] = scan(k, rows_[k][age], rising ? 0 : k + 1, rising ? k : size, true);
      }
      start_.save(rows_);
    }
    lowest_ = {infinity, 0};
  }

  /// The exact d_min. A stale row is scanned again only when it could hold the closest pair, even
  /// after its bound is raised from its sum.
  STOCHJET_LAYER Real closest_distance() {
    while (any(lowest_.doubtful() && faults_.sound())) {
      const table<row> rows = rows_;
      const closeness<Real> u = measure();
      const mask doubting = lowest_.doubtful();
      lowest found;
      index stale = 0;
      index at = 0;
      for (int k = 0, size = jets_.size(); k < size; ++k, at += 1) {
        row& r = rows[k];
        r[second] = select(doubting, greatest(u.distance_below(r[squares]), r[second]), r[second]);
        stale = select(r[second] < found.bound, at, stale);
        found.add(r[nearest], r[second]);
      }
      lowest_ = found;
      const mask wanted = found.doubtful() && faults_.sound();
      if (!any(wanted)) break;
      // The other lanes write to the spare row past the end.
      scatter(rows, select(wanted, stale, jets_.size()),
              scan(stale, gather(rows, stale, age), 0, jets_.size(), wanted));
    }
    return jets_.read().floored(lowest_.known);
  }

  /// Follows `pseudojets::replace`, in which `a` and `b` left rows `kept` and `dropped` to
  /// `survivor`. That is the youngest if they merged, and otherwise `a` itself.
  STOCHJET_LAYER void replace(const index& kept, const index& dropped, const particle<Real>& a,
                              const particle<Real>& b, const mask& pruned,
                              const particle<Real>& survivor) {
    const int last = jets_.size();
    const table<row> rows = rows_;
    const Real age_kept = gather(rows, kept, age);
    const Real age_a = select(pruned, infinity, age_kept);
    const Real age_b = gather(rows, dropped, age);
    const Real older = select(pruned, select(age_kept > age_b, age_kept - 1, age_kept), last - 1);
    const Real older_than = select(pruned, age_kept, infinity);
    // The survivor's row takes no part in the pass.
    scatter(rows, kept, {infinity, infinity, infinity},
            std::index_sequence<age, nearest, second>{});
    scatter(rows, dropped, row(rows[last]));

    const auto jets = jets_.read();
    const closeness<Real> u = measure();
    lowest found;
    scanner own;
    // Backwards, so that the next pass starts with rows that are in the cache.
    for (int k = last - 1; k >= 0; --k) {
      row& r = rows[k];
      own.add(select(r[age] < older_than, jets.bare_distance(survivor, k), infinity), u);
      const mask had_a = r[age] > age_a;
      const mask had_b = r[age] > age_b;
      const Real to_a = select(had_a, jets.bare_distance(k, a), infinity);
      const Real to_b = select(had_b, jets.bare_distance(k, b), infinity);
      const Real nearer = least(to_a, to_b);
      const mask goes = nearer == r[nearest];
      const Real u_nearer = select(goes, 0, u(nearer));
      const Real u_farther = u(greatest(to_a, to_b));
      r[age] = add_if(had_b, add_if(had_a, r[age], Real(-1)), Real(-1));
      r[nearest] = select(goes, infinity, r[nearest]);
      r[sum] -= u_nearer + u_farther;
      r[squares] -= u_nearer * u_nearer + u_farther * u_farther;
      found.add(r[nearest], r[second]);
    }
    found.add(own.nearest, infinity);
    lowest_ = found;
    scatter(rows, select(kept == last, dropped, kept), finish(own, older, true));
  }

 private:
  struct scanner {
    Real nearest = infinity;
    Real second = infinity;
    Real sum = 0;
    Real squares = 0;

    /// A NaN reaches `nearest` or `sum`.
    STOCHJET_LAYER void add(const Real& d, const closeness<Real>& closeness_of) {
      const Real farther = greatest(nearest, d);
      const Real u = closeness_of(farther);
      nearest = least(d, nearest);
      second = least(farther, second);
      sum += u;
      squares += u * u;
    }
  };

  /// Over all rows.
  struct lowest {
    Real known = infinity;
    Real bound = infinity;

    STOCHJET_LAYER mask doubtful() const { return bound < known; }

    STOCHJET_LAYER void add(const Real& nearest, const Real& second) {
      known = least(nearest, known);
      bound = least(second, bound);
    }
  };

  /// A pair is best kept by the member that sets the scale of its distance, or that one's going
  /// would leave every row stale. It is the softer, but for a distance like anti-kT.
  STOCHJET_LAYER bool harder_is_older() const {
    if constexpr (has_beam<Distance>) {
      const auto jets = jets_.read();
      return jets[1].coordinates().beam[0] >= jets[jets_.size() - 1].coordinates().beam[0];
    }
    return true;
  }

  STOCHJET_LAYER row finish(const scanner& own, const Real& older, const mask& active) {
    faults_.check_distances(active, jets_.read().floored(own.nearest), own.sum);
    // It covers the rounding of each term, added and taken off. Float's serves in double too, so
    // that both precisions have the same bounds.
    const Real margin = 1 + (older + 4) * (2 * double{std::numeric_limits<float>::epsilon()});
    return {older, own.nearest, own.second, own.sum * margin, own.squares * margin};
  }

  template <class Place>
  STOCHJET_LAYER row scan(const Place& self, const Real& older, int first, int end,
                          const mask& active) {
    const auto jets = jets_.read();
    const table<row> rows = rows_;
    const closeness<Real> u = measure();
    const particle<Real> anchor = jets[self];
    scanner own;
    for (int k = first; k < end; ++k) {
      own.add(select(rows[k][age] < older, jets.bare_distance(anchor, k), infinity), u);
    }
    return finish(own, older, active);
  }

  lowest lowest_;
  const pseudojets<Real, Distance>& jets_;
  faults<Real>& faults_;
  double scale_;
  double power_;
  table<row> rows_;
  snapshot<row> start_;
};

}  // namespace stochjet::detail
