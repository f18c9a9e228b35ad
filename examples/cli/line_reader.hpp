#pragma once

#include <zlib.h>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stochjet::cli {

/// The lines of a plain or gzipped file, or of standard input for "-".
class line_reader {
 public:
  explicit line_reader(const std::string& path);

  /// The next line without its ending, valid until the next call. Throws if it cannot be read.
  std::optional<std::string_view> next();
  /// Makes `next` give the last line again.
  void repeat() { repeat_ = true; }

  /// Of the last line read, from 1.
  std::size_t number() const { return number_; }
  /// Whether the last line read had a line ending.
  bool ended() const { return ending_ != 0; }
  /// How far into the file on disk the reader has got.
  std::size_t bytes_read() const;

  /// Throws a message that names the file and the last line read.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  /// Appends to what is unread. Returns false at the end of the file.
  bool read_more();

  std::string path_;
  std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::string_view line_;
  std::size_t number_ = 0;
  char ending_ = '\n';
  bool repeat_ = false;
};

}  // namespace stochjet::cli
