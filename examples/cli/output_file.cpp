#include "output_file.hpp"
#include <sys/stat.h>
#include <unistd.h>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>
#include "record.hpp"

namespace stochjet::cli {

namespace fs = std::filesystem;

namespace {

/// By descriptor, the regular files that have been written to and not finished.
std::array<std::atomic<bool>, 256> unfinished;

void set_unfinished(std::FILE* stream, bool value) {
  const auto descriptor = static_cast<std::size_t>(fileno(stream));
  struct stat about{};
  if (descriptor >= unfinished.size() || fstat(fileno(stream), &about) != 0) return;
  // A handler must not wait for a pipe.
  unfinished[descriptor] = value && S_ISREG(about.st_mode);
}

void mark_and_end(int signal) {
  for (int descriptor = 0; const std::atomic<bool>& is_unfinished : unfinished) {
    for (const std::string_view text : {std::string_view("\n"), incomplete_marker, {"\n"}}) {
      if (!is_unfinished || write(descriptor, text.data(), text.size()) < 0) break;
    }
    ++descriptor;
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

int close(std::FILE* stream) {
  set_unfinished(stream, false);
  return stream == stdout ? std::fflush(stream) : std::fclose(stream);
}

}  // namespace

void mark_outputs_on_interrupt() {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGXCPU}) {
    if (std::signal(signal, mark_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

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
  if (!text.empty() && std::exchange(empty_, false)) set_unfinished(stream_, true);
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
