#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stochjet/cluster/detail/beam.hpp>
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
  static constexpr std::size_t beam_column = with_components ? 8 : 4;
  using row = table_row<Real, beam_column + (has_beam<Distance> ? 1 : 0)>;
  using rest_row = table_row<Real, 2>;

 public:
  using index = typename Real::index;

  /// `floor` is added to every distance, since a merged pair can land exactly on a third particle.
  template <class Memory>
  STOCHJET_LAYER pseudojets(Memory& memory, const Distance& distance, std::span<const leaf> leaves,
                            const frame& from, double floor)
      : distance_(distance),
        leaves_(leaves),
        from_(from),
        floor_(floor),
        rows_(memory, leaves.size()),
        rests_(memory, leaves.size()),
        start_(memory, leaves.size()) {}

  STOCHJET_LAYER int size() const { return size_; }

  /// Fills the rows with the jet's leaves.
  STOCHJET_LAYER void restart() {
    size_ = static_cast<int>(leaves_.size());
    rests_[0] = {};
    if (from_.rests) restart_rests();
    if (start_.restore(rows_)) return;
    for (int k = 0; k < size_; ++k) {
      const coordinates<double>& at = leaves_[static_cast<std::size_t>(k)].at;
      rows_[k] = row_of(read().at({at.pt, rounded(at.y), rounded(at.phi), at.excess, 0, 0, 0}));
    }
    start_.save(rows_);
  }

  /// What a loop over rows needs, copied so that the compiler can keep it in registers.
  class reader {
   public:
    STOCHJET_LAYER explicit reader(const pseudojets& all)
        : distance_(all.distance_),
          rows_(all.rows_),
          rests_(all.rests_),
          from_(frame_for_loops(all.from_)),
          rest_mask_(all.from_.rests ? -1 : 0),
          floor_(all.floor_) {
      if constexpr (has_beam<Distance>) per_radius2_ = 1 / (distance_.radius * distance_.radius);
    }

    STOCHJET_LAYER particle<Real> operator[](int k) const {
      return particle_of(rows_[k], rests_[k & rest_mask_], from_);
    }

    STOCHJET_LAYER particle<Real> operator[](const index& k) const {
      return particle_of(gather(rows_, k), rest_mask_ != 0 ? gather(rests_, k) : rest_row{}, from_);
    }

    /// As it will be read from a row, in every bit.
    STOCHJET_LAYER particle<Real> at(const coordinates<Real>& where) const {
      row values = row_of({where, from_});
      const rest_row rest = rest_mask_ == 0 ? rest_row{} : rest_row{where.y_rest, where.phi_rest};
      if constexpr (has_beam<Distance>) {
        values[beam_column] = distance_.beam(particle_of(values, rest, from_));
      }
      return particle_of(values, rest, from_);
    }

    STOCHJET_LAYER Real distance(int k, const particle<Real>& other) const {
      return floored(bare_distance(k, other));
    }

    /// For loops that need the floor on their result only.
    STOCHJET_LAYER Real bare_distance(int k, const particle<Real>& other) const {
      return between((*this)[k], other, k, other);
    }

    STOCHJET_LAYER Real bare_distance(const particle<Real>& other, int k) const {
      return between(other, (*this)[k], k, other);
    }

    STOCHJET_LAYER Real floored(const Real& d) const { return d + floor_; }

   private:
    /// `a` and `b` are row `k` and `other`, in either order.
    STOCHJET_LAYER Real between(const particle<Real>& a, const particle<Real>& b,
                                [[maybe_unused]] int k,
                                [[maybe_unused]] const particle<Real>& other) const {
      if constexpr (has_beam<Distance>) {
        if (k == 0) [[unlikely]]
          return other.coordinates().beam;
        const Real pair = call_distance(distance_, a, b) * per_radius2_;
        return select(other.pt() == infinity, rows_[k][beam_column], pair);
      } else {
        return call_distance(distance_, a, b);
      }
    }

    /// Jets seldom need either flag, so their loops test the two as one.
    static STOCHJET_LAYER frame frame_for_loops(const frame& from) {
      if constexpr (has_beam<Distance>) return from;
      const bool either = from.wraps || from.rests;
      return {from.rapidity, from.phi, either, either};
    }

    const Distance& distance_;
    table<row> rows_;
    table<rest_row> rests_;
    frame from_;
    int rest_mask_;  ///< g++ loads the rests before it tests the flag, so unused ones share a row.
    Real floor_;
    Real per_radius2_;
  };

  STOCHJET_LAYER reader read() const { return reader(*this); }

  /// Puts `survivor` in row `kept`, and then moves the last row to `dropped`.
  STOCHJET_LAYER void replace(const index& kept, const particle<Real>& survivor,
                              const index& dropped) {
    --size_;
    replace_and_compact(rows_, kept, row_of(survivor), dropped, size_);
    if (!from_.rests) return;
    const coordinates<Real>& at = survivor.coordinates();
    replace_and_compact(rests_, kept, {at.y_rest, at.phi_rest}, dropped, size_);
  }

 private:
  /// To the precision of `Real`. It works on the bits because g++ 12, when it vectorises, takes a
  /// conversion to float and back for the identity.
  static STOCHJET_LAYER double rounded(double x) {
    constexpr int lost = std::numeric_limits<double>::digits -
                         std::numeric_limits<typename Real::value_type>::digits;
    constexpr std::uint64_t unit = std::uint64_t{1} << lost;
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(x) + unit / 2) & ~(unit - 1));
  }

  STOCHJET_LAYER void restart_rests() {
    const auto rest = [](double x) { return x - rounded(x); };
    int k = 0;
    for (const leaf& each : leaves_) rests_[k++] = {rest(each.at.y), rest(each.at.phi)};
  }

  static STOCHJET_LAYER row row_of(const particle<Real>& p) {
    const coordinates<Real>& at = p.coordinates();
    row values{at.pt, at.y, at.phi, at.excess};
    if constexpr (with_components) {
      values = {at.pt, at.y, at.phi, at.excess, p.px(), p.py(), p.pz(), p.e()};
    }
    if constexpr (has_beam<Distance>) values[beam_column] = at.beam;
    return values;
  }

  static STOCHJET_LAYER particle<Real> particle_of(const row& r, const rest_row& rest,
                                                   const frame& from) {
    const coordinates<Real> at{r[0], r[1], r[2], r[3], rest[0], rest[1], r.back()};
    if constexpr (with_components) {
      return {at, from, {r[4], r[5], r[6], r[7]}};
    } else {
      return {at, from};
    }
  }

  const Distance& distance_;
  std::span<const leaf> leaves_;
  frame from_;
  double floor_;
  table<row> rows_;
  table<rest_row> rests_;  ///< In use only where the origin has `rests`.
  snapshot<row> start_;
  int size_ = 0;
};

}  // namespace stochjet::detail
