#pragma once

#include <cstddef>
#include <optional>
#include <stochjet/cluster/ensemble.hpp>
#include <string>
#include <vector>
#include "commands.hpp"
#include "output_file.hpp"
#include "plot.hpp"
#include "record.hpp"

namespace stochjet::cli {

std::vector<observable> observables_named(const std::vector<std::string>& names);

/// All that `stochjet qjets` writes.
class qjets_report {
 public:
  /// Jets that were `found` in events get columns that say which they are.
  qjets_report(const qjets_settings& settings, bool found);

  void add(std::size_t jet, const record& read, const ensemble& trees);
  /// The rows are written a batch at a time.
  void flush();
  void finish();

 private:
  void add_row(std::size_t jet, const record& read, const ensemble& trees);
  void add_trees(std::size_t jet, const ensemble& trees);
  void draw(std::size_t jet, const ensemble& trees);

  const qjets_settings& settings_;
  std::string rows_;
  std::optional<output_file> per_tree_;
  std::optional<figure> plot_;
};

}  // namespace stochjet::cli
