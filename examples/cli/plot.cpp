#include "plot.hpp"
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <stochjet/error.hpp>
#include <system_error>
#include "output.hpp"

namespace stochjet::cli {
namespace {

using temporary = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Returns what gnuplot writes for this script.
std::string gnuplot(const std::string& script) {
  const temporary in(std::tmpfile(), std::fclose);
  const temporary out(std::tmpfile(), std::fclose);
  if (!in || !out || std::fputs(script.c_str(), in.get()) < 0 || std::fflush(in.get()) != 0) {
    throw std::system_error(errno, std::generic_category(), "a temporary file for gnuplot");
  }
  std::rewind(in.get());

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(out.get()), STDOUT_FILENO);
  std::array<std::string, 2> words{"gnuplot", "--default-settings"};
  const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (failure != 0) {
    throw std::system_error(failure, std::generic_category(), "figures need gnuplot on the PATH");
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error("gnuplot could not draw the figure");
  }

  std::string picture(static_cast<std::size_t>(lseek(fileno(out.get()), 0, SEEK_END)), '\0');
  if (pread(fileno(out.get()), picture.data(), picture.size(), 0) != std::ssize(picture)) {
    throw std::system_error(errno, std::generic_category(), "gnuplot's output");
  }
  return picture;
}

std::string terminal_for(const std::string& path) {
  const bool svg = boost::iends_with(path, ".svg");
  if (!svg && !boost::iends_with(path, ".png")) {
    throw option_error(path + ": the name of a figure must end in .svg or .png");
  }
  std::string terminal = svg ? "set terminal svg font 'sans-serif,14' background 'white'"
                             : "set terminal pngcairo font 'sans-serif,11'";
  gnuplot(terminal + '\n');
  return terminal;
}

}  // namespace

figure::figure(const std::string& path) : terminal_(terminal_for(path)), file_(path) {}

void figure::draw(const std::string& script, int width, int height) {
  // The colours are Okabe and Ito's, which colour-blind readers can tell apart.
  file_.write(gnuplot(detail::message(terminal_, " size ", width, ",", height, R"(
set encoding utf8
do for [i = 1:6] {
  set style line i linewidth 2 linecolor rgb word("#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #000000", i)
}
set key reverse Left samplen 2
)",
                                      script)));
  file_.finish();
}

std::string data_block(const std::string& name, const std::vector<std::vector<double>>& rows) {
  std::string text = "$" + name + " << END\n";
  for (const std::vector<double>& row : rows) {
    for (const double x : row) append(text, x, ' ');
    text += '\n';
  }
  return text + "END\n";
}

std::string histogram_block(const std::string& name, std::span<const double> values,
                            const window& range, std::size_t bins) {
  const double width = (range.high - range.low) / static_cast<double>(bins);
  std::vector<std::vector<double>> rows;
  for (std::size_t bin = 0; bin < bins + 2; ++bin) {
    rows.push_back({range.low + (static_cast<double>(bin) - 0.5) * width, 0});
  }
  for (const double x : values) {
    if (!range.contains(x)) continue;
    const auto bin = std::min(static_cast<std::size_t>((x - range.low) / width), bins - 1);
    rows[bin + 1][1] += 1 / static_cast<double>(values.size());
  }
  return data_block(name, rows);
}

}  // namespace stochjet::cli
