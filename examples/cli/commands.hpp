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

/// For the jets in events. Giving either says that a table holds events.
struct finding_settings {
  std::optional<double> radius, min_pt;
};

struct qjets_settings {
  std::string file;
  finding_settings finding;
  std::string distance;  ///< Empty for the groomer's usual one.
  double rigidity = 0.1;
  std::string groomer = "prune";
  std::optional<double> z_cut, d_cut_factor, beta, mu, radius, fraction;
  std::vector<std::string> observables;
  std::optional<std::size_t> trees;
  sample_options options;
  std::size_t threads = 0;
  std::string device = "cpu";
  window mass{70, 90};
  std::string per_tree;
  std::string plot;
  std::size_t plot_jet = 0;
};

/// Those that `qjets` knows.
std::vector<std::string> observable_names();

struct events_settings {
  std::string file;
  std::string algorithm = "antikt";
  jet_definition jets{.radius = 0.4, .min_pt = 20};
  double rigidity = 1;
  std::size_t min_jets = 1;
  sample_options options;
  std::size_t threads = 0;
  std::string per_jet;
};

struct paper_settings {
  std::string signal;
  std::string background;
  finding_settings finding;
  std::string figures = ".";
  std::string format = "svg";
  std::optional<std::size_t> jet;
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
int run(const events_settings& settings);
int run(const paper_settings& settings);
int run(const mixture_settings& settings);
int run(const overlay_settings& settings);
int run(const train_settings& settings);
int run(const filter_settings& settings);

}  // namespace stochjet::cli
