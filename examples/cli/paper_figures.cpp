#include <algorithm>
#include <limits>
#include "kernels.hpp"
#include "paper_study.hpp"

namespace stochjet::cli {
namespace {

using detail::message;

template <class Distance>
std::vector<double> masses_at(double rigidity, const event& jet, std::uint64_t seed) {
  return clusterer<Distance>({}, {rigidity}).sample(jet, {.trees = 1000, .seed = seed}).masses();
}

}  // namespace

void draw_figure_1(figure& to, const paper_study& study, std::uint64_t seed) {
  const event& jet = study.shown_jet;
  constexpr double classical = std::numeric_limits<double>::infinity();
  const double whole =
      clusterer<>({}, {classical}, {.z_cut = 0}).sample(jet, {.trees = 1})[0].mass();
  const window range{0, whole > 0 ? 1.1 * whole : 1};
  std::string script = message(
      "ca = ", masses_at<cambridge_aachen>(classical, jet, seed)[0], "\n",
      "kt = ", masses_at<kt>(classical, jet, seed)[0], "\n", "set xrange [0:", range.high, "]\n",
      "set multiplot layout 2,1 title 'Background jet ", study.shown_number, ", 1000 trees'", R"(
set ylabel 'Share of trees'
set yrange [0:*]
set lmargin 10
set key outside right
set arrow from ca, graph 0 to ca, graph 1 nohead linestyle 6 dashtype 2
set arrow from kt, graph 0 to kt, graph 1 nohead linestyle 2 dashtype 2
)");
  for (const double rigidity : {1.0, 0.01}) {
    script +=
        message(histogram_block("ca", masses_at<cambridge_aachen>(rigidity, jet, seed), range, 55),
                histogram_block("kt", masses_at<kt>(rigidity, jet, seed), range, 55),
                "set title 'Rigidity ", rigidity, "'\n",
                rigidity == 1 ? "" : "set xlabel 'Pruned mass'", R"(
plot $ca with histeps linestyle 6 title 'C/A', $kt with histeps linestyle 2 title 'k_T', \
     keyentry with lines linestyle 6 dashtype 2 title 'Classical C/A', \
     keyentry with lines linestyle 2 dashtype 2 title 'Classical k_T'
)");
  }
  to.draw(script + "unset multiplot\n", 820, 640);
}

void draw_figure_2(figure& to, const paper_study& study) {
  const auto logarithms = [](const char* name, std::vector<double> values) {
    for (double& x : values) x = std::clamp(std::log10(x), -2.5, 0.5);
    return histogram_block(name, values, {-2.5, 0.5}, 45);
  };
  to.draw(logarithms("signal", study.signal.volatilities) +
              logarithms("background", study.background.volatilities) + R"(
set title 'Rigidity 0.01'
set xlabel 'Volatility (the end bins hold all beyond them)'
set ylabel 'Share of jets'
set xrange [-2.5:0.5]
set yrange [0:*]
set offsets 0, 0, 0.005, 0
set xtics ('0.01' -2, '0.03' log10(0.03), '0.1' -1, '0.3' log10(0.3), '1' 0, '3' log10(3))
set key top left
plot $signal with histeps linestyle 1 title 'Signal', \
     $background with histeps linestyle 2 title 'Background'
)",
          720, 440);
}

void draw_figure_3(figure& to, const paper_study& study) {
  const double signal = *efficiency(study.signal.classical.passing().nominal);
  const double background = *efficiency(study.background.classical.passing().nominal);
  std::string blocks;
  std::string curves;
  for (std::size_t k = 0; k < paper_rigidities.size(); ++k) {
    const auto s = study.signal.scans[k].efficiency_curve();
    const auto b = study.background.scans[k].efficiency_curve();
    std::vector<std::vector<double>> points;
    for (std::size_t i = 0; i < s.size(); ++i) {
      points.push_back({s[i].efficiency.value / signal, b[i].efficiency.value / background});
    }
    blocks += data_block(message("curve", k), points);
    curves += message("$curve", k, " with lines linestyle ", k + 1, " title 'Rigidity ",
                      paper_rigidities[k], "', ");
  }
  to.draw(blocks + R"(
set title 'Jets in the mass window, as the volatility cut tightens'
set xlabel 'Signal efficiency / classical pruning’s'
set ylabel 'Background efficiency / classical pruning’s'
set xrange [0:1.2]
set yrange [0.003:2]
set logscale y
set key bottom right
set samples 400
plot )" + curves +
              R"(x**2 linecolor 'gray' dashtype 2 title 'The same S/√B', \
     '+' every ::0::0 using (1):(1) with points linestyle 6 pointtype 7 title 'Classical pruning'
)",
          720, 480);
}

}  // namespace stochjet::cli
