#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "record.hpp"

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

/// A row's entries in the columns that number events and jets; empty where there is no such column.
struct record_key {
  std::string event;
  std::string jet;

  friend bool operator==(const record_key&, const record_key&) = default;
};

/// Which columns hold what.
class layout {
 public:
  /// That of a table with no header.
  explicit layout(content wanted) : wanted_(wanted) {}

  /// The layout that a line names, or nothing if it is not a header.
  static std::optional<layout> from_header(const fields& names, content wanted);

  particle read(const fields& row) const;

  record_key group(const fields& row) const;

 private:
  void check_width(const fields& row) const;

  /// How many of `columns_` are read.
  std::size_t used() const {
    return wanted_ == content::vertices ? 7 : wanted_ == content::species ? 6 : 4;
  }

  content wanted_;
  std::array<std::size_t, 7> columns_{0, 1, 2, 3, 4, 5, 6};
  std::vector<std::size_t> event_columns_;
  std::vector<std::size_t> jet_columns_;
  bool polar_ = false;
  std::size_t header_width_ = 0;
};

/// Words or ruling, as opposed to a row with a slip in it, which must not be passed over.
bool is_title(const fields& line);

bool is_end_marker(const fields& line);

double number_in(const fields& row, std::size_t i);

/// A field as a message may show it on a terminal.
std::string shown(std::string_view field);

}  // namespace stochjet::cli
