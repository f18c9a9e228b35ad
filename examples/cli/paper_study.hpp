#pragma once

#include <array>
#include <cstddef>
#include <stochjet/statistics/cut_scan.hpp>
#include <string>
#include <vector>
#include "particle.hpp"
#include "plot.hpp"

// What `stochjet paper` measures, and how it shows it.

namespace stochjet::cli {

inline constexpr std::array paper_rigidities{0.0, 0.01, 0.1, 1.0, 100.0};
inline constexpr std::array paper_cuts{cut_scan::no_cut, 0.05, 0.04, 0.03, 0.02};

struct sample_study {
  cut_scan classical;
  std::vector<cut_scan> scans;       ///< One for each rigidity.
  std::vector<double> volatilities;  ///< At rigidity 0.01.
};

struct paper_study {
  sample_study signal;
  sample_study background;
  event shown_jet;  ///< For Figure 1.
  std::size_t shown_number = 0;
};

/// Table 1 beside the paper's values, in Markdown.
std::string table_1(const paper_study& study);

void draw_figure_1(figure& to, const paper_study& study, std::uint64_t seed);
void draw_figure_2(figure& to, const paper_study& study);
void draw_figure_3(figure& to, const paper_study& study);

}  // namespace stochjet::cli
