#pragma once

#include <cstddef>
#include <stochjet/cluster/detail/beam.hpp>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// Distances within this factor of the smallest are tied, so that rounding does not pick the pair.
inline constexpr double tie_factor = 1 + 1e-10;

/// Keeps each pseudojet's nearest partner, for one tree in double. With a beam, only harder ones
/// count as partners.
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
      double total = 0;
      for (int j = 0; j < i; ++j) {
        const double d = jets.bare_distance(j, anchor)[0];
        own.offer(d, j);
        total += d;
        if (is_partner(anchor, jets[j])) rows[j].offer(d, i);
      }
      faults<one_double>().require(own.distance >= 0 && total < infinity,
                                   "a particle's distances sum to ", total, "");
      rows[i] = own;
    }
    lowest_ = 0;
  }

  /// Of tied rows, it takes the hardest, and its hardest partner. A stale row is scanned again only
  /// when it could hold the closest pair.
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
    for (;;) {
      limit = lowest_ * tie_factor;
      faults<one_double>().check_closest(limit, infinity);
      for (int k = 0; k < size; ++k) {
        if (rows[k].distance > limit) [[likely]]
          continue;
        if (rows[k].is_stale()) scan(k, [](int /*k*/, double /*d*/) {});
        if (rows[k].distance > limit) continue;
        ++tied;
        if (harder(k, first)) first = k;
      }
      if (first >= 0) break;
      double lowest = infinity;
      for (int k = 0; k < size; ++k) lowest = min(lowest, rows[k].distance);
      lowest_ = lowest;
    }

    const particle<one_double> anchor = jets[first];
    int second = -1;
    for (int k = 0; (has_beam<Distance> || tied > 2) && k < size; ++k) {
      if (k == first || jets.bare_distance(k, anchor)[0] > limit) continue;
      if (harder(k, second)) second = k;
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
    const auto jets = jets_.read();
    const table<row> rows = rows_;
    rows[dropped] = rows[last];
    double lowest = infinity;
    scan(survivor, [&](int k, double d) {
      row& r = rows[k];
      if (r.partner == kept || r.partner == dropped) r.partner = -1;
      if (r.partner == last) r.partner = dropped;
      if (d <= r.distance && is_partner(jets[survivor], jets[k])) [[unlikely]]
        r = {d, survivor};
      lowest = min(lowest, r.distance);
    });
    lowest_ = min(lowest, rows[survivor].distance);
  }

 private:
  struct row {
    double distance = infinity;  ///< A lower bound, if the partner has gone.
    int partner = -1;

    STOCHJET_LAYER bool is_stale() const { return partner < 0; }

    STOCHJET_LAYER void offer(double d, int k) {
      partner = d < distance ? k : partner;
      distance = d < distance ? d : distance;
    }
  };

  static STOCHJET_LAYER bool is_partner(const particle<one_double>& other,
                                        const particle<one_double>& of) {
    return !has_beam<Distance> || other.pt()[0] >= of.pt()[0];
  }

  template <class Visit>
  STOCHJET_LAYER void scan(int self, const Visit& visit) {
    const auto jets = jets_.read();
    const particle<one_double> anchor = jets[self];
    row own;
    double total = 0;
    for (int k = 0, size = jets_.size(); k < size; ++k) {
      if (k == self) continue;
      const double d = jets.bare_distance(k, anchor)[0];
      if (is_partner(jets[k], anchor)) own.offer(d, k);
      total += d;
      visit(k, d);
    }
    faults<one_double>().check_distances(true, jets.floored(own.distance), total);
    rows_[self] = own;
  }

  const pseudojets<one_double, Distance>& jets_;
  table<row> rows_;
  double lowest_ = 0;  ///< At most the distance of any row.
};

}  // namespace stochjet::detail
