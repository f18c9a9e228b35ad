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
  const char* const text = gzgets(file_.get(), buffer_.data(), static_cast<int>(buffer_.size()));
  int status = Z_OK;
  gzerror(file_.get(), &status);
  // zlib reads ahead, so it knows of a cut in a gzip file while whole lines remain.
  if (status != Z_OK && (text == nullptr || !std::string_view(text).ends_with('\n'))) {
    fail(status == Z_ERRNO ? std::generic_category().message(errno)
                           : "the gzip data is damaged or cut short");
  }
  if (text == nullptr) return std::nullopt;

  std::string_view line = text;
  ended_ = line.ends_with('\n');
  if (!ended_ && gzeof(file_.get()) == 0) {
    fail("the line is over 8,000 characters or holds a NUL byte; save the file as UTF-8 text");
  }
  if (number_ == 0 && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
  if (line.find('\r') != std::string_view::npos) {
    fail("lines end in CR alone; save the file with LF or CRLF line endings");
  }
  ++number_;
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
