#pragma once

#include <fstream>
#include <string>

namespace stochjet::cli {

/// A file that takes its name only when it is whole, so that a failed run leaves the old one. A
/// device, a pipe or a link is written in place. Every failure is a `std::system_error`.
class output_file {
 public:
  explicit output_file(const std::string& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  ~output_file();

  void write(const std::string& text);
  void finish();

 private:
  void check();

  std::string path_;
  std::string written_;
  std::ofstream stream_;
};

/// Throws `option_error` if writing `output` would destroy `input`, or another output.
void check_distinct(const std::string& output, const std::string& input);

}  // namespace stochjet::cli
