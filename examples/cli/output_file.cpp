#include "output_file.hpp"
#include <cerrno>
#include <filesystem>
#include <stochjet/error.hpp>
#include <system_error>

namespace stochjet::cli {

namespace fs = std::filesystem;

output_file::output_file(const std::string& path)
    : path_(path),
      written_(fs::exists(path) && !fs::is_regular_file(fs::symlink_status(path)) ? path
                                                                                  : path + ".part"),
      stream_(written_, std::ios::binary) {
  check();
}

output_file::~output_file() {
  std::error_code ignored;
  if (written_ != path_) fs::remove(written_, ignored);
}

void output_file::write(const std::string& text) {
  stream_ << text;
  check();
}

void output_file::finish() {
  stream_.close();
  check();
  if (written_ != path_) fs::rename(written_, path_);
}

void output_file::check() {
  if (!stream_) throw std::system_error(errno, std::generic_category(), path_);
}

void check_distinct(const std::string& output, const std::string& input) {
  if (output.empty() || input.empty()) return;
  std::error_code unknown;
  if (output == input || fs::equivalent(output, input, unknown)) {
    throw option_error(output + " is given twice, and would be overwritten");
  }
}

}  // namespace stochjet::cli
