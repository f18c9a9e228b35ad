#pragma once

#include <cstddef>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/table.hpp>

namespace stochjet::detail {

/// The weights of rows, for drawing one of them.
template <lane_type Real>
class running_totals {
 public:
  using index = typename Real::index;
  using row = table_row<Real, 2>;

  template <class Memory>
  STOCHJET_LAYER running_totals(Memory& memory, std::size_t size) : rows_(memory, size) {}

  /// Takes the rows in order.
  struct filler {
    table<row> rows;
    Real total = 0;

    STOCHJET_LAYER void add(int k, const Real& weight) {
      total += weight;
      rows[k][own] = weight;
      rows[k][running] = total;
    }
  };

  STOCHJET_LAYER filler fill() { return {rows_}; }
  STOCHJET_LAYER Real weight_of(const index& k) const { return gather(rows_, k, own); }

  /// The first row from `first` to `last` whose running total is above the target, or `last`.
  STOCHJET_LAYER index find(const Real& target, int first, int last) const {
    const table<row> all = rows_;
    index found = first;
    if (last - first < 6 * block) {
      for (int k = first; k < last; ++k) found = count_if(all[k][running] <= target, found);
      return found;
    }
    for (int k = first + block - 1; k < last; k += block) {
      found = select(all[k][running] <= target, found + block, found);
    }
    for (int stride = block / 2; stride > 0; stride /= 2) {
      const auto inside = found + stride <= last;
      const Real total = gather(all, select(inside, found + (stride - 1), first), running);
      found = select(inside && total <= target, found + stride, found);
    }
    return found;
  }

 private:
  enum column : std::size_t { own, running };

  /// A long table is scanned by blocks, and then one block is bisected.
  static constexpr int block = 16;

  table<row> rows_;
};

}  // namespace stochjet::detail
