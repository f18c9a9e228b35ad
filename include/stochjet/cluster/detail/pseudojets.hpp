#pragma once

#include <cstddef>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/policy_calls.hpp>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// Two row numbers in each lane.
template <lane_type Real>
struct row_pair {
  typename Real::index first;
  typename Real::index second;
};

/// The pseudojets of the trees in flight, one per row. Every tree has as many as every other.
template <lane_type Real, distance_policy Distance>
class pseudojets {
  static constexpr bool with_components = reads_components<Distance>;
  using row = table_row<Real, with_components ? 8 : 4>;

 public:
  using index = typename Real::index;

  /// `floor` is added to every distance, since a merged pair can land exactly on a third particle.
  pseudojets(const Distance& distance, const jet_leaves& jet, double floor)
      : distance_(distance),
        jet_(jet),
        floor_(floor),
        rows_(jet.leaves.size()),
        start_(jet.leaves.size()) {}

  STOCHJET_LAYER int size() const { return size_; }

  /// Fills the rows with the jet's leaves.
  STOCHJET_LAYER void restart() {
    size_ = static_cast<int>(jet_.leaves.size());
    if (start_.restore(rows_)) return;
    for (int k = 0; k < size_; ++k) {
      const coordinates<double>& at = jet_.leaves[static_cast<std::size_t>(k)].at;
      rows_[k] = row_of({{at.pt, at.y, at.phi, at.excess}, jet_.from});
    }
    start_.save(rows_);
  }

  /// What a loop over rows needs, copied so that the compiler can keep it in registers.
  class reader {
   public:
    STOCHJET_LAYER explicit reader(const pseudojets& all)
        : distance_(all.distance_),
          rows_(&all.rows_[0]),
          from_(all.jet_.from),
          floor_(all.floor_) {}

    STOCHJET_LAYER particle<Real> operator[](int k) const { return particle_of(rows_[k], from_); }

    STOCHJET_LAYER particle<Real> operator[](const index& k) const {
      return particle_of(gather(rows_, k), from_);
    }

    STOCHJET_LAYER particle<Real> at(const coordinates<Real>& where) const {
      return particle_of(row_of({where, from_}), from_);
    }

    STOCHJET_LAYER Real distance(int k, const particle<Real>& other) const {
      return call_distance(distance_, (*this)[k], other) + floor_;
    }

   private:
    const Distance& distance_;
    const row* rows_;
    origin from_;
    Real floor_;
  };

  STOCHJET_LAYER reader read() const { return reader(*this); }

  /// Puts `survivor` in row `kept`, and then moves the last row to `dropped`.
  STOCHJET_LAYER void replace(const index& kept, const particle<Real>& survivor,
                              const index& dropped) {
    --size_;
    replace_and_compact(&rows_[0], kept, row_of(survivor), dropped, size_);
  }

 private:
  static STOCHJET_LAYER row row_of(const particle<Real>& p) {
    const coordinates<Real>& at = p.coordinates();
    if constexpr (with_components) {
      return {at.pt, at.y, at.phi, at.excess, p.px(), p.py(), p.pz(), p.e()};
    } else {
      return {at.pt, at.y, at.phi, at.excess};
    }
  }

  static STOCHJET_LAYER particle<Real> particle_of(const row& r, const origin& from) {
    if constexpr (with_components) {
      return {{r[0], r[1], r[2], r[3]}, from, {r[4], r[5], r[6], r[7]}};
    } else {
      return {{r[0], r[1], r[2], r[3]}, from};
    }
  }

  const Distance& distance_;
  const jet_leaves& jet_;
  double floor_;
  table<row> rows_;
  snapshot<row> start_;
  int size_ = 0;
};

}  // namespace stochjet::detail
