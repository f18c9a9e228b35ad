#include "line_reader.hpp"
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace stochjet::cli {

line_reader::line_reader(const std::string& path)
    : path_(path), file_(path == "-" ? gzdopen(0, "rb") : gzopen(path.c_str(), "rb"), gzclose) {
  if (!file_) throw std::system_error(errno, std::generic_category(), path);
}

std::optional<std::string_view> line_reader::next() {
  gzFile file = file_.get();
  std::size_t size = 0;
  int c = gzgetc(file);
  if (ending_ == '\r' && c == '\n') c = gzgetc(file);
  for (; c != '\n' && c != '\r' && c != end_of_file; c = gzgetc(file)) {
    if (c == 0) fail("there is a NUL byte; save the file as UTF-8 text");
    if (size == buffer_.size()) fail("the line is longer than 8,192 characters");
    buffer_[size++] = static_cast<char>(c);
  }
  if (c == end_of_file) {
    int status = Z_OK;
    gzerror(file, &status);
    if (status == Z_ERRNO) fail(std::generic_category().message(errno));
    if (status != Z_OK) fail("the gzip data is damaged or cut short");
    if (size == 0) return std::nullopt;
  }
  ending_ = c;
  std::string_view line(buffer_.data(), size);
  if (++number_ == 1 && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  return line;
}

std::size_t line_reader::bytes_read() const {
  const auto offset = gzoffset(file_.get());
  return offset < 0 ? 0 : static_cast<std::size_t>(offset);
}

void line_reader::fail(const std::string& cause) const {
  throw std::runtime_error(path_ + ", line " + std::to_string(number_ + 1) + ": " + cause);
}

}  // namespace stochjet::cli
