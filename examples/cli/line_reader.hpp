#pragma once

#include <zlib.h>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace stochjet::cli {

/// The lines of a plain or gzipped file, or of standard input for "-".
class line_reader {
 public:
  explicit line_reader(const std::string& path);

  /// The next line without its ending, valid until the next call. Throws if it cannot be read.
  std::optional<std::string_view> next();

  /// Of the last line read, from 1.
  std::size_t number() const { return number_; }
  /// Whether the last line read had a line ending.
  bool ended() const { return ending_ != end_of_file; }
  /// How far into the file on disk the reader has got.
  std::size_t bytes_read() const;

 private:
  static constexpr int end_of_file = -1;

  [[noreturn]] void fail(const std::string& cause) const;

  std::string path_;
  std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
  std::array<char, 8192> buffer_{};
  std::size_t number_ = 0;
  int ending_ = '\n';
};

}  // namespace stochjet::cli
