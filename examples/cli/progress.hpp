#pragma once

#include <unistd.h>
#include <cstddef>
#include <filesystem>
#include <iostream>
#include <string>
#include <system_error>

namespace stochjet::cli {

/// One line on standard error that is rewritten as work goes on, if that is a terminal.
class progress {
 public:
  progress(const std::string& path, const char* noun) : noun_(noun) {
    std::error_code unknown;
    const auto size = std::filesystem::file_size(path, unknown);
    size_ = unknown ? 0 : size;
  }

  void show(std::size_t done, std::size_t bytes_read) const {
    if (!terminal_) return;
    std::cerr << done << ' ' << noun_;
    if (size_ > 0) std::cerr << ", " << 100 * bytes_read / size_ << "% of the file";
  }

  /// Call this before printing anything else.
  void clear() const {
    if (terminal_) std::cerr << "\r\033[K";
  }

 private:
  const char* noun_;
  bool terminal_ = isatty(STDERR_FILENO) == 1;
  std::size_t size_ = 0;
};

}  // namespace stochjet::cli
