#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <tuple>
#include <utility>

// Tables of lanes, which can be read and written with a different row number in each lane.

namespace stochjet::detail {

template <lane_type Real, std::size_t Columns>
using table_row = std::array<Real, Columns>;

/// Rows in borrowed memory. Like a pointer, it is cheap to copy, and a loop that holds its own copy
/// keeps it in a register.
template <class Row>
class table {
 public:
#ifdef __CUDACC__
#pragma nv_exec_check_disable  // The host's memory is for the host alone.
#endif
  template <class Memory>
  STOCHJET_LAYER table(Memory& memory, std::size_t rows)
      : rows_(memory.template take<Row>(rows)), stride_(memory.stride()) {}

  STOCHJET_INLINE Row& operator[](int k) const { return rows_[k * stride()]; }

  /// Rows of several lanes always lie in one piece.
  STOCHJET_INLINE int stride() const { return alignof(Row) > alignof(double) ? 1 : stride_; }

 private:
  Row* rows_;
  int stride_;
};

template <class Row>
using columns_of = std::make_index_sequence<std::tuple_size_v<Row>>;

template <class Row>
using lanes_of = std::make_integer_sequence<int, Row::value_type::width>;

template <class Row>
using element_of = typename Row::value_type::value_type;

template <class T>
STOCHJET_INLINE T load_at(const void* base, std::size_t offset) {
  T value{};
  std::memcpy(&value, static_cast<const std::byte*>(base) + offset, sizeof(T));
  return value;
}

template <class T>
STOCHJET_INLINE void store_at(void* base, std::size_t offset, T value) {
  std::memcpy(static_cast<std::byte*>(base) + offset, &value, sizeof(T));
}

/// Where each lane's element of a row lies, in bytes from the start of the table.
template <class Row>
class row_offsets {
 public:
  using index = typename Row::value_type::index;

  STOCHJET_INLINE explicit row_offsets(const index& row) : bytes_(row * sizeof(Row)) {
#ifdef STOCHJET_VECTORS
    // Lanes are read faster from memory than out of a register.
    __asm__("" : "+m"(bytes_.raw));
#endif
  }

  STOCHJET_INLINE std::size_t operator()(std::size_t column, int lane) const {
    const std::size_t l = static_cast<unsigned>(lane);
    return load_at<std::uint32_t>(&bytes_, l * sizeof(std::uint32_t)) +
           column * sizeof(typename Row::value_type) + l * sizeof(element_of<Row>);
  }

 private:
  index bytes_;
};

template <class Row, int... Lane>
STOCHJET_INLINE auto gather(table<Row> rows, const row_offsets<Row>& at, std::size_t column,
                            std::integer_sequence<int, Lane...> /*lanes*/) {
  typename Row::value_type result;
  result.raw = decltype(result.raw){load_at<element_of<Row>>(&rows[0], at(column, Lane))...};
  return result;
}

/// `rows[row][column]` in each lane.
template <class Row, class Index>
STOCHJET_INLINE auto gather(table<Row> rows, const Index& row, std::size_t column) {
  if constexpr (Index::width == 1) {
    return rows[row[0]][column];
  } else {
    return gather(rows, row_offsets<Row>(row), column, lanes_of<Row>{});
  }
}

template <class Row, class Index, std::size_t... Column>
STOCHJET_INLINE Row gather(table<Row> rows, const Index& row,
                           std::index_sequence<Column...> /*columns*/) {
  const row_offsets<Row> at(row);
  return {gather(rows, at, Column, lanes_of<Row>{})...};
}

/// `rows[row]` in each lane. The columns that the caller does not read cost nothing.
template <class Row, class Index>
STOCHJET_INLINE Row gather(table<Row> rows, const Index& row) {
  if constexpr (Index::width == 1) {
    return rows[row[0]];
  } else {
    return gather(rows, row, columns_of<Row>{});
  }
}

/// `rows[row] = values` in each lane, for some of the columns.
template <class Row, class Index, std::size_t... Column>
STOCHJET_INLINE void scatter(table<Row> rows, const Index& row, const Row& values,
                             std::index_sequence<Column...> /*columns*/) {
  if constexpr (Index::width == 1) {
    ((rows[row[0]][Column] = values[Column]), ...);
  } else {
    const row_offsets<Row> at(row);
    for (int lane = 0; lane < Index::width; ++lane) {
      const std::size_t to = at(0, lane);
      constexpr std::size_t step = sizeof(typename Row::value_type);
      const std::size_t from = static_cast<unsigned>(lane) * sizeof(element_of<Row>);
      (store_at(&rows[0], to + Column * step,
                load_at<element_of<Row>>(&values, from + Column * step)),
       ...);
    }
  }
}

template <class Row, class Index>
STOCHJET_INLINE void scatter(table<Row> rows, const Index& row, const Row& values) {
  scatter(rows, row, values, columns_of<Row>{});
}

template <class Mask, class Row, std::size_t... Column>
STOCHJET_INLINE Row select_row(const Mask& condition, const Row& yes, const Row& no,
                               std::index_sequence<Column...> /*columns*/) {
  return {select(condition, yes[Column], no[Column])...};
}

/// `rows[kept] = values; rows[dropped] = rows[last]` in each lane.
template <class Row, class Index>
STOCHJET_INLINE void replace_and_compact(table<Row> rows, const Index& kept, const Row& values,
                                         const Index& dropped, int last) {
  const Row moved = select_row(kept == last, values, rows[last], columns_of<Row>{});
  scatter(rows, kept, values);
  scatter(rows, dropped, moved);
}

/// A copy of a table whose lanes are all alike, at the size of one lane.
template <class Row>
class snapshot {
 public:
  template <class Memory>
  STOCHJET_LAYER snapshot(Memory& memory, std::size_t rows)
      : rows_(memory, rows), size_(static_cast<int>(rows)) {}

  STOCHJET_LAYER void save(table<Row> from) {
    for (int k = 0; k < size_; ++k) copy(rows_[k], from[k], columns_of<Row>{});
    saved_ = true;
  }

  /// Returns false, and does nothing, before the first `save`.
  STOCHJET_LAYER bool restore(table<Row> to) const {
    if (!saved_) return false;
    for (int k = 0; k < size_; ++k) copy(to[k], std::as_const(rows_[k]), columns_of<Row>{});
    return true;
  }

 private:
  using one_lane = std::array<element_of<Row>, std::tuple_size_v<Row>>;

  template <std::size_t... Column>
  static STOCHJET_INLINE void copy(one_lane& to, const Row& from,
                                   std::index_sequence<Column...> /*columns*/) {
    to = {from[Column][0]...};
  }

  template <std::size_t... Column>
  static STOCHJET_INLINE void copy(Row& to, const one_lane& from,
                                   std::index_sequence<Column...> /*columns*/) {
    ((to[Column] = from[Column]), ...);
  }

  table<one_lane> rows_;
  int size_;
  bool saved_ = false;
};

}  // namespace stochjet::detail
