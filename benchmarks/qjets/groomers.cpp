// Which groomer's volatility tells W jets from QCD jets best.

#include <algorithm>
#include <cstdio>
#include <kernels.hpp>
#include <limits>
#include <stochjet/execution/threads.hpp>
#include "studies.hpp"

namespace bench {
namespace {

namespace sj = stochjet;

constexpr sj::window w_mass{70, 90};

/// The chance that a W jet's value is below a QCD jet's, with Hanley and McNeil's error.
sj::estimate area_under_curve(const std::vector<double>& w, std::vector<double> qcd) {
  std::sort(qcd.begin(), qcd.end());
  const auto n = static_cast<double>(w.size());
  const auto m = static_cast<double>(qcd.size());
  double a = 0;
  for (const double x : w) {
    const auto [first, last] = std::equal_range(qcd.begin(), qcd.end(), x);
    a += (static_cast<double>(qcd.end() - last) + static_cast<double>(last - first) / 2) / (n * m);
  }
  const double variance =
      a * (1 - a) + (n - 1) * (a / (2 - a) - a * a) + (m - 1) * (2 * a * a / (1 + a) - a * a);
  return {a, std::sqrt(variance / (n * m))};
}

template <class Distance, class Groomer>
void print_row(const char* name, const Groomer& groomer) {
  const auto at = [&groomer](double rigidity) {
    return sj::clusterer{Distance{}, sj::exponential_weight{rigidity}, groomer};
  };
  const auto in_window = [&](std::vector<plain_jet> jets) {
    const auto classical = at(std::numeric_limits<double>::infinity());
    std::erase_if(jets, [&](const plain_jet& jet) {
      return !w_mass.contains(classical.sample(jet, {.trees = 1})[0].mass());
    });
    if (jets.empty()) throw sj::input_error("a sample has no jet in the window");
    return jets;
  };
  const auto separation = [&](double rigidity, const auto& w, const auto& qcd) {
    const auto volatilities = [&](const std::vector<plain_jet>& jets) {
      std::vector<double> values;
      for (const auto& trees : at(rigidity).sample_batch(jets, {}, sj::threads{0})) {
        values.push_back(trees->volatility());
      }
      return values;
    };
    return area_under_curve(volatilities(w), volatilities(qcd));
  };

  constexpr std::size_t all = 10'000;
  const auto training_w = in_window(jets_of("w7_cells", half::training, all));
  const auto training_qcd = in_window(jets_of("qcd7_cells", half::training, all));
  std::pair<double, double> best;
  for (const double rigidity : {0.0, 0.01, 0.1, 1.0, 10.0}) {
    best = std::max(best, {separation(rigidity, training_w, training_qcd).value, rigidity});
  }
  const double rigidity = best.second;

  const auto every_w = jets_of("w7_cells", half::test, all);
  const auto every_qcd = jets_of("qcd7_cells", half::test, all);
  const auto w = in_window(every_w);
  const auto qcd = in_window(every_qcd);
  const auto share = [](const auto& part, const auto& whole) {
    return static_cast<double>(part.size()) / static_cast<double>(whole.size());
  };
  const auto [inside, inside_error] = separation(rigidity, w, qcd);
  const auto [overall, overall_error] = separation(rigidity, every_w, every_qcd);
  std::printf("| %s | %.3f | %.3f | %g | %.3f ± %.3f | %.3f ± %.3f |\n", name, share(w, every_w),
              share(qcd, every_qcd), rigidity, inside, inside_error, overall, overall_error);
}

}  // namespace

void print_groomer_table() {
  using ca = sj::cambridge_aachen;
  std::puts(
      "| Groomer | W in window | QCD in window | Best rigidity | Area, in window | Area, all jets "
      "|\n"
      "|---|---|---|---|---|---|");
  print_row<ca>("Pruning, C/A", sj::pruning{});
  print_row<sj::kt>("Pruning, kT", sj::pruning{});
  print_row<ca>("Soft drop, β = 0", sj::soft_drop{});
  print_row<ca>("Soft drop, β = 1", sj::soft_drop{.beta = 1, .radius = 0.7});
  print_row<ca>("Modified mass drop, μ = 0.67", sj::modified_mass_drop{.mu = 0.67});
  print_row<sj::kt>("Trimming, kT", sj::trimming{});
}

}  // namespace bench
