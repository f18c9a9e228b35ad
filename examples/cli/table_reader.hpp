#pragma once

#include <optional>
#include <set>
#include <string>
#include "line_reader.hpp"
#include "record.hpp"
#include "table_format.hpp"

namespace stochjet::cli {

/// Gathers the rows of a table into jets or events.
class table_reader {
 public:
  table_reader(line_reader& lines, content wanted)
      : wanted_(wanted), lines_(lines), layout_(wanted) {}

  /// Throws if the rest of the file cannot be read.
  std::optional<record> next();

 private:
  bool is_heading();
  void enter(record_key key);
  /// Returns false for a row that starts another record.
  bool add_row(record& to);

  content wanted_;
  line_reader& lines_;
  fields line_;
  layout layout_;
  record_key group_;
  std::set<std::string> jets_of_event_;
  bool seen_rows_ = false;
  bool seen_marker_ = false;
};

}  // namespace stochjet::cli
