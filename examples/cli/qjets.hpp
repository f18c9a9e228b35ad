#pragma once

#include <cstddef>
#include <stochjet/cluster/options.hpp>
#include <stochjet/statistics/summary.hpp>
#include <string>

namespace stochjet::cli {

struct qjets_settings {
  std::string file;
  std::string distance = "ca";
  double rigidity = 0.1;
  sample_options options;
  std::size_t threads = 0;
  window mass{70, 90};
};

/// Prints one row of CSV for each jet, and a message for each bad one. Returns the exit status.
int run_qjets(const qjets_settings& settings);

}  // namespace stochjet::cli
