#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>
#include "line_reader.hpp"
#include "particle.hpp"
#include "table_format.hpp"

namespace stochjet::cli {

/// A jet or an event.
struct record {
  event particles;
  std::size_t first_line = 0;
  std::string problem;  ///< The first line that could not be read, and why; empty if there is none.

  /// A message on `problem` if there is one, and else on `cause`, that names this jet or event.
  std::string place_of(const char* noun, std::size_t number, const std::string& cause) const;
};

/// Throws `input_error` for a momentum that the library would refuse, or too many of them.
void check_momenta(const event& particles);

/// Streams the jets or events of a table in the format of docs/command.md.
class table_reader {
 public:
  explicit table_reader(const std::string& path, content wanted = content::jets)
      : path_(path), wanted_(wanted), lines_(path), layout_(wanted) {}

  /// Throws if the rest of the file cannot be read.
  std::optional<record> next();

  std::size_t bytes_read() const { return lines_.bytes_read(); }

 private:
  bool next_line();
  bool is_heading();
  /// Returns false for a row that starts another record.
  bool add_row(record& to);

  std::string path_;
  content wanted_;
  line_reader lines_;
  fields line_;
  layout layout_;
  std::string group_;
  bool line_held_ = false;
  bool seen_rows_ = false;
  bool seen_marker_ = false;
};

/// Every record of a file. Throws if there is none, and at the first line or particle that is bad.
std::vector<event> read_events(const std::string& path, content wanted);

/// The momenta of every jet, unchecked. Throws at the first line that cannot be read.
std::vector<std::vector<four_momentum>> read_jets(const std::string& path);

}  // namespace stochjet::cli
