#include "output_file.hpp"
#include <cerrno>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>
#include "record.hpp"

namespace stochjet::cli {

namespace fs = std::filesystem;

namespace {

int close(std::FILE* stream) {
  return stream == stdout ? std::fflush(stream) : std::fclose(stream);
}

}  // namespace

output_file::output_file(const std::string& path)
    : path_(path),
      written_(path.empty() || (fs::exists(path) && !fs::is_regular_file(fs::symlink_status(path)))
                   ? path
                   : path + ".part"),
      stream_(path.empty() ? stdout : std::fopen(written_.c_str(), "wb")) {
  if (stream_ == nullptr) fail();
}

output_file::~output_file() {
  if (stream_ == nullptr) return;
  if (!empty_) std::fprintf(stream_, "%s\n", incomplete_marker.data());
  close(stream_);
  if (written_ == path_) return;
  if (empty_) {
    std::remove(written_.c_str());
  } else {
    std::cerr << "stochjet: what was done is in " << written_ << '\n';
  }
}

void output_file::write(const std::string& text) {
  empty_ = empty_ && text.empty();
  if (std::fwrite(text.data(), 1, text.size(), stream_) < text.size() ||
      std::fflush(stream_) != 0) {
    fail();
  }
}

void output_file::finish() {
  if (close(std::exchange(stream_, nullptr)) != 0) fail();
  if (written_ != path_) fs::rename(written_, path_);
}

void output_file::fail() const {
  throw std::system_error(errno, std::generic_category(), path_.empty() ? "output" : path_);
}

}  // namespace stochjet::cli
