#pragma once

#include <cstddef>
#include <optional>
#include <stochjet/kinematics/four_momentum.hpp>
#include <string>
#include <vector>
#include "line_reader.hpp"
#include "table_format.hpp"

namespace stochjet::cli {

struct jet_record {
  std::vector<four_momentum> particles;
  std::size_t first_line = 0;
  std::string problem;  ///< The first line that could not be read, and why; empty if there is none.
};

/// Streams the jets of a table in the format of docs/command.md.
class jet_reader {
 public:
  explicit jet_reader(const std::string& path) : path_(path), lines_(path) {}

  /// Throws if the rest of the file cannot be read.
  std::optional<jet_record> next();

  std::size_t bytes_read() const { return lines_.bytes_read(); }

 private:
  bool next_line();
  bool is_heading();
  /// Returns false for a row that starts another jet.
  bool add_row(jet_record& jet);

  std::string path_;
  line_reader lines_;
  fields line_;
  layout layout_;
  std::string group_;
  bool line_held_ = false;
  bool seen_rows_ = false;
  bool seen_marker_ = false;
};

/// Every jet of a file. Throws at the first line that cannot be read.
std::vector<std::vector<four_momentum>> read_jets(const std::string& path);

}  // namespace stochjet::cli
