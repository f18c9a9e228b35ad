#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stochjet/cluster/options.hpp>
#include <stochjet/mixture/options.hpp>
#include <stochjet/statistics/summary.hpp>
#include <string>
#include <vector>

// The subcommands of docs/command.md. Each `run` returns the exit status.

namespace stochjet::cli {

struct qjets_settings {
  std::string file;
  std::string distance = "ca";
  double rigidity = 0.1;
  sample_options options;
  std::size_t threads = 0;
  window mass{70, 90};
};

struct mixture_settings {
  std::string file;
  std::string signal;
  std::string background;
  std::string update = "dirichlet";
  mixture_options options;
};

struct overlay_settings {
  std::string hard;
  std::string soft;
  std::size_t collisions = 140;
  float tracker_eta = 2.5F;
  std::uint64_t seed = 0;
};

struct train_settings {
  std::vector<std::string> hard;
  std::string soft;
  std::string output;
  std::string name = "trained by stochjet train";
  std::size_t overlays = 3'600;
  std::size_t most_collisions = 300;
  std::size_t epochs = 60;
  double share = 1;
  float tracker_eta = 2.5F;
  float gev = 1;
  std::uint64_t seed = 0;
};

struct filter_settings {
  std::string file;
  std::string model;
  std::optional<float> gev;
  bool weights = false;
};

int run(const qjets_settings& settings);
int run(const mixture_settings& settings);
int run(const overlay_settings& settings);
int run(const train_settings& settings);
int run(const filter_settings& settings);

}  // namespace stochjet::cli
