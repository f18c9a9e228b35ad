#pragma once

#include <span>
#include <stochjet/statistics/summary.hpp>
#include <string>
#include <vector>
#include "output_file.hpp"

// Figures, drawn by gnuplot. No text of the user's reaches it, nor any shell.

namespace stochjet::cli {

/// Throws at once if gnuplot is missing, the name does not end in .svg or .png, or the file cannot
/// be written, so that no work is lost to that later.
class figure {
 public:
  explicit figure(const std::string& path);

  /// The script has line styles 1 to 6 to use.
  void draw(const std::string& script, int width, int height);

 private:
  std::string terminal_;
  output_file file_;
};

/// gnuplot's data block `$name`.
std::string data_block(const std::string& name, const std::vector<std::vector<double>>& rows);

/// A block with the centre of each bin, and the share of the values in it. It starts and ends with
/// an empty bin, for `with histeps`.
std::string histogram_block(const std::string& name, std::span<const double> values,
                            const window& range, std::size_t bins);

}  // namespace stochjet::cli
