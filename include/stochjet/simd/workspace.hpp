#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <stochjet/simd/config.hpp>
#include <type_traits>

// Where tables get their memory. Each kind has `take<Row>(rows)`, and the `stride()` from one row
// to the next.

namespace stochjet::detail {

/// On the host. What it lends lasts as long as it does.
class workspace {
 public:
  workspace() {}  // NOLINT(*-equals-default): so that `first_` is never zeroed

  static int stride() { return 1; }

  template <class Row>
    requires std::is_trivially_destructible_v<Row>
  Row* take(std::size_t rows) {
    Row* const first = static_cast<Row*>(memory_.allocate(rows * sizeof(Row), alignof(Row)));
    std::uninitialized_value_construct_n(first, rows);
    return first;
  }

 private:
  std::array<std::byte, 8192> first_;
  std::pmr::monotonic_buffer_resource memory_{first_.data(), first_.size()};
};

/// One thread's share of a block, which is not cleared. Threads that take the same tables have
/// their rows side by side, so that a GPU reads them together. With no block it only counts.
class shared_block {
 public:
  STOCHJET_HOST_DEVICE shared_block(std::byte* block, int threads, int thread)
      : block_(block), threads_(threads), thread_(thread) {}

  STOCHJET_HOST_DEVICE int stride() const { return threads_; }
  std::size_t bytes_taken() const { return taken_; }

  template <class Row>
  STOCHJET_HOST_DEVICE Row* take(std::size_t rows) {
    constexpr std::size_t line = 128;
    const std::size_t first = taken_;
    taken_ += (rows * static_cast<std::size_t>(threads_) * sizeof(Row) + line - 1) / line * line;
    return block_ == nullptr ? nullptr : reinterpret_cast<Row*>(block_ + first) + thread_;
  }

 private:
  std::byte* block_;
  int threads_;
  int thread_;
  std::size_t taken_ = 0;
};

}  // namespace stochjet::detail
