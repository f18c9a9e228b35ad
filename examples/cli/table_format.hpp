#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <stochjet/kinematics/four_momentum.hpp>
#include <string>
#include <string_view>
#include <vector>

// What one line of a table of particles means. Each function throws `input_error` with the cause.

namespace stochjet::cli {

/// A line split at semicolons if it has any, else at tabs, else at commas, else at spaces.
class fields {
 public:
  /// Empty fields at the end are dropped, and so are quotes and spaces around each field.
  void split(std::string_view line);

  bool empty() const { return cells_.empty(); }
  std::size_t size() const { return cells_.size(); }
  std::string_view operator[](std::size_t i) const { return cells_[i]; }

  std::optional<double> number(std::size_t i) const;

 private:
  std::vector<std::string_view> cells_;
  bool decimal_comma_ = false;
};

/// Which columns hold what.
class layout {
 public:
  /// The layout that a line names, or nothing if it is not a header.
  static std::optional<layout> from_header(const fields& names);

  four_momentum momentum(const fields& row) const;

  /// The row's jet and event numbers, if the table has such columns.
  std::string group(const fields& row) const;

 private:
  void check_width(const fields& row) const;

  std::array<std::size_t, 4> columns_{0, 1, 2, 3};
  std::vector<std::size_t> group_columns_;
  bool polar_ = false;
  std::size_t header_width_ = 0;
};

/// Words or ruling, as opposed to a row with a slip in it, which must not be passed over.
bool is_title(const fields& line);

bool is_end_marker(const fields& line);

}  // namespace stochjet::cli
