#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <type_traits>

namespace stochjet::detail {

/// Lends out the memory of tables, all of which lasts as long as the workspace.
class workspace {
 public:
  workspace() {}  // NOLINT(*-equals-default, *-member-init): so that `first_` is never zeroed

  template <class Row>
    requires std::is_trivially_destructible_v<Row>
  Row* take(std::size_t rows) {
    Row* const first = static_cast<Row*>(memory_.allocate(rows * sizeof(Row), alignof(Row)));
    std::uninitialized_value_construct_n(first, rows);
    return first;
  }

 private:
  std::array<std::byte, 8192> first_;  // NOLINT(*-member-init)
  std::pmr::monotonic_buffer_resource memory_{first_.data(), first_.size()};
};

}  // namespace stochjet::detail
