#include "line_reader.hpp"
#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace stochjet::cli {
namespace {

constexpr std::size_t longest_line = 1'000'000;
constexpr unsigned block = 1 << 16;

}  // namespace

line_reader::line_reader(const std::string& path)
    : path_(path), file_(path == "-" ? gzdopen(0, "rb") : gzopen(path.c_str(), "rb"), gzclose) {
  if (!file_) throw std::system_error(errno, std::generic_category(), path);
  gzbuffer(file_.get(), block / 2);
}

bool line_reader::read_more() {
  if (unread_.size() > longest_line) fail("the line is longer than a million characters");
  const std::size_t kept = unread_.size();
  buffer_.erase(buffer_.begin(), buffer_.end() - static_cast<std::ptrdiff_t>(kept));
  buffer_.resize(kept + block);
  const int added = gzread(file_.get(), &buffer_[kept], block);
  buffer_.resize(kept + static_cast<std::size_t>(std::max(added, 0)));
  unread_ = {buffer_.data(), buffer_.size()};
  if (added > 0) return true;
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) fail(std::generic_category().message(errno));
  if (status != Z_OK) fail("the gzip data is damaged or cut short");
  return false;
}

std::optional<std::string_view> line_reader::next() {
  if (std::exchange(repeat_, false)) return line_;
  ++number_;
  if (unread_.empty()) read_more();
  if (ending_ == '\r' && unread_.starts_with('\n')) unread_.remove_prefix(1);

  const auto ends_line = [](char c) { return c <= '\r' && (c == '\n' || c == '\r' || c == 0); };
  std::size_t size = 0;
  do {
    size = static_cast<std::size_t>(std::find_if(unread_.begin() + size, unread_.end(), ends_line) -
                                    unread_.begin());
  } while (size == unread_.size() && read_more());
  if (unread_.empty()) {
    --number_;
    return std::nullopt;
  }
  if (size < unread_.size() && unread_[size] == 0) {
    fail("there is a NUL byte; save the file as UTF-8 text");
  }
  ending_ = size < unread_.size() ? unread_[size] : '\0';
  line_ = unread_.substr(0, size);
  unread_.remove_prefix(ended() ? size + 1 : size);
  if (number_ == 1 && line_.starts_with("\xEF\xBB\xBF")) line_.remove_prefix(3);
  return line_;
}

std::size_t line_reader::bytes_read() const {
  const auto offset = gzoffset(file_.get());
  return offset < 0 ? 0 : static_cast<std::size_t>(offset);
}

void line_reader::fail(const std::string& cause) const {
  throw std::runtime_error(path_ + ", line " + std::to_string(number_) + ": " + cause);
}

}  // namespace stochjet::cli
