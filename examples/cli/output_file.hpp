#pragma once

#include <cstdio>
#include <string>

namespace stochjet::cli {

/// A file that takes its name only when it is whole, so that a failed run leaves the old one. Until
/// then it is NAME.part. Standard output (an empty path), a device, a pipe or a link is written in
/// place. Every failure is a `std::system_error`.
class output_file {
 public:
  explicit output_file(const std::string& path);
  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;
  /// What was written and not finished is kept, and ends with `incomplete_marker`.
  ~output_file();

  void write(const std::string& text);
  void finish();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string written_;
  std::FILE* stream_;
  bool empty_ = true;
};

/// Makes an interrupt, or a batch system's signal, leave `incomplete_marker` in the files too.
void mark_outputs_on_interrupt();

/// Where `print` writes. The command sets it before a subcommand runs.
inline output_file* results = nullptr;

inline void print(const std::string& text) { results->write(text); }

}  // namespace stochjet::cli
