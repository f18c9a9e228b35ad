#pragma once

#include <cstddef>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// Distances within this factor of the smallest are tied, so that rounding does not pick the pair.
inline constexpr double tie_factor = 1 + 1e-10;

/// Keeps each pseudojet's nearest partner, for one tree in double.
template <distance_policy Distance>
class closest_pairs {
 public:
  template <class Memory>
  STOCHJET_LAYER closest_pairs(Memory& memory, const pseudojets<one_double, Distance>& jets,
                               std::size_t size)
      : jets_(jets), rows_(memory, size) {}

  STOCHJET_LAYER void restart() {
    const auto jets = jets_.read();
    const table<row> rows = rows_;
    for (int i = 0, size = jets_.size(); i < size; ++i) {
      const particle<one_double> anchor = jets[i];
      row own;
      for (int j = 0; j < i; ++j) {
        const double d = jets.bare_distance(j, anchor)[0];
        own.offer(d, j);
        rows[j].offer(d, i);
      }
      rows[i] = own;
    }
  }

  /// Of tied pairs, it is the one with the hardest pseudojet, and then the hardest partner. A stale
  /// row is scanned again only when it could hold the closest pair.
  STOCHJET_LAYER row_pair<one_double> find() {
    const auto jets = jets_.read();
    const table<row> rows = rows_;
    const int size = jets_.size();
    const auto harder = [&jets](int k, int than) {
      return than < 0 || jets[k].pt()[0] > jets[than].pt()[0] * tie_factor;
    };

    double limit = 0;
    int first = -1;
    int tied = 0;
    while (first < 0) {
      limit = infinity;
      for (int k = 0; k < size; ++k) limit = min(limit, rows[k].distance);
      limit *= tie_factor;
      for (int k = 0; k < size; ++k) {
        if (rows[k].distance > limit) [[likely]]
          continue;
        if (rows[k].is_stale()) scan(k);
        if (rows[k].distance > limit) continue;
        ++tied;
        if (harder(k, first)) first = k;
      }
    }

    int second = -1;
    for (int k = 0; tied > 2 && k < size; ++k) {
      if (k == first || rows[k].distance > limit) continue;
      if (jets.bare_distance(k, jets[first])[0] <= limit && harder(k, second)) second = k;
    }
    return {first, second < 0 ? rows[first].partner : second};
  }

  STOCHJET_LAYER one_double distance() {
    return jets_.read().floored(rows_[find().first[0]].distance);
  }

  /// Follows `pseudojets::replace`.
  STOCHJET_LAYER void replace(int kept, int dropped) {
    const int last = jets_.size();
    const int survivor = kept == last ? dropped : kept;
    const table<row> rows = rows_;
    rows[dropped] = rows[last];
    scan(survivor, [&](int k, double d) {
      row& r = rows[k];
      if (r.partner == kept || r.partner == dropped) r.partner = -1;
      if (r.partner == last) r.partner = dropped;
      if (d <= r.distance) [[unlikely]]
        r = {d, survivor};
    });
  }

 private:
  struct row {
    double distance = infinity;  ///< A lower bound, if the partner has gone.
    int partner = -1;

    bool is_stale() const { return partner < 0; }

    void offer(double d, int k) {
      partner = d < distance ? k : partner;
      distance = d < distance ? d : distance;
    }
  };

  template <class Visit>
  STOCHJET_LAYER void scan(int self, const Visit& visit) {
    const auto jets = jets_.read();
    const particle<one_double> anchor = jets[self];
    row own;
    double total = 0;
    for (int k = 0, size = jets_.size(); k < size; ++k) {
      if (k == self) continue;
      const double d = jets.bare_distance(k, anchor)[0];
      own.offer(d, k);
      total += d;
      visit(k, d);
    }
    faults<one_double> found;
    found.check_distances(true, jets.floored(own.distance), total);
    found.check_closest(own.distance, infinity);
    rows_[self] = own;
  }

  STOCHJET_LAYER void scan(int self) {
    scan(self, [](int /*k*/, double /*d*/) {});
  }

  const pseudojets<one_double, Distance>& jets_;
  table<row> rows_;
};

}  // namespace stochjet::detail
