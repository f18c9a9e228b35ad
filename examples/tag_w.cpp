// Tag W jets under 140 soft collisions: filter, find the jet, and cut on mass and volatility.
// usage: tag_w W_EVENTS QCD_EVENTS SOFT_EVENTS [MIN_PT]
// The cuts are chosen on the even events, and the table is of the odd ones.

#include <algorithm>
#include <array>
#include <cstdio>
#include <fastjet/ClusterSequence.hh>
#include <fastjet/Selector.hh>
#include <iostream>
#include <kernels.hpp>
#include <limits>
#include <overlay.hpp>
#include <range/v3/range/conversion.hpp>
#include <record_reader.hpp>
#include <stochjet/interop/range_v3.hpp>
#include <stochjet/stochjet.hpp>

namespace sj = stochjet;

namespace {

using particles = std::vector<fastjet::PseudoJet>;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::array settings{"No pileup", "Pileup, unfiltered", "Pileup, filtered"};

struct tagged {
  std::vector<sj::four_momentum> constituents;
  double mass = 0;  ///< After classical pruning.
  double volatility = infinity;
};

/// The jets of the even and of the odd events, in each setting.
using sample = std::array<std::array<std::vector<tagged>, 2>, settings.size()>;

particles converted(const sj::cli::event& all) {
  particles result;
  for (const auto& p : all) result.emplace_back(p.px, p.py, p.pz, p.e);
  return result;
}

/// The constituents of the hardest anti-kT jet.
particles leading_jet(const particles& all) {
  const fastjet::ClusterSequence steps(all, {fastjet::antikt_algorithm, 0.8});
  const particles jets = sorted_by_pt(steps.inclusive_jets());
  return jets.empty() ? jets : jets[0].constituents();
}

tagged tag(const particles& found) {
  static const sj::clusterer<> classical({}, {.rigidity = infinity});
  tagged jet;
  for (const auto& p : found) jet.constituents.push_back(sj::momentum_of(p));
  jet.mass = classical.sample(found, {.trees = 1})[0].mass();
  return jet;
}

/// Only the jets in the window need trees.
void add_volatilities(std::vector<tagged>& jets, const sj::window& mass) {
  const sj::clusterer<> qjets({}, {.rigidity = 0.1});
  sj::threads{}(jets.size(), [&](std::size_t i) {
    if (mass.contains(jets[i].mass)) {
      jets[i].volatility = qjets.sample(jets[i].constituents).volatility();
    }
  });
}

sample tag_all(const std::string& path, const std::vector<sj::cli::event>& soft, double min_pt) {
  const sj::pileup_filter filter;
  sample jets;
  std::size_t number = 0;
  for (const sj::cli::event& hard : sj::cli::read_events(path, sj::cli::content::species)) {
    const particles truth = leading_jet(converted(hard));
    if (join(truth).pt() < min_pt) continue;
    auto engine = sj::keyed_xoshiro{}({hard.size(), number});
    const sj::cli::event all = sj::cli::overlay(hard, soft, 140, 2.5, engine);
    const sj::pileup_weights weights = filter.weigh(all, sj::cli::tag_of);
    const auto filtered = ranges::to_vector(sj::views::rescaled<fastjet::PseudoJet>(all, weights));

    fastjet::Selector nearby = fastjet::SelectorCircle(1.6).set_reference(join(truth));
    jets[0][number % 2].push_back(tag(truth));
    jets[1][number % 2].push_back(tag(leading_jet(nearby(converted(all)))));
    jets[2][number % 2].push_back(tag(leading_jet(nearby(filtered))));
    ++number;
  }
  if (number < 2) throw sj::input_error(path + ": under two events have a jet above MIN_PT");
  return jets;
}

struct cuts {
  sj::window mass;
  double volatility = infinity;

  double kept(const std::vector<tagged>& jets) const {
    return static_cast<double>(std::ranges::count_if(jets, [this](const tagged& jet) {
      return mass.contains(jet.mass) && jet.volatility <= volatility;
    }));
  }
};

/// Of the windows of this width within 50 to 400 GeV, the one that keeps most.
cuts best_window(const std::vector<tagged>& w, double width) {
  std::vector<cuts> all;
  for (int step = 1; 50 + step / 4.0 + width < 400; ++step) {
    all.push_back({{50 + step / 4.0, 50 + step / 4.0 + width}});
  }
  return std::ranges::max(all, {}, [&w](const cuts& each) { return each.kept(w); });
}

void report(const char* setting, auto& w, auto& qcd) {
  const cuts wide = best_window(w[0], 20);
  for (auto* jets : {&w[0], &w[1], &qcd[1]}) add_volatilities(*jets, wide.mass);
  const double half = wide.kept(w[0]) / 2;
  cuts steady{wide.mass, 0};
  while (steady.kept(w[0]) < half) steady.volatility += 0.001;
  cuts narrow;
  for (int step = 1; narrow.kept(w[0]) < half; ++step) narrow = best_window(w[0], step / 4.0);

  for (const cuts& each : {wide, narrow, steady}) {
    std::printf("| %s | %g to %g | ", setting, each.mass.low, each.mass.high);
    if (each.volatility < infinity) std::printf("%g ", each.volatility);
    std::printf("| %.3f | ", each.kept(w[1]) / static_cast<double>(w[1].size()));
    const double passing = each.kept(qcd[1]);
    const double rejection = static_cast<double>(qcd[1].size()) / std::max(1.0, passing);
    if (passing == 0) {
      std::printf("none of %zu passes |\n", qcd[1].size());
    } else {
      std::printf("%.1f ± %.1f |\n", rejection, rejection / std::sqrt(passing));
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4 || argc > 5) throw sj::option_error("give W_EVENTS QCD_EVENTS SOFT_EVENTS [MIN_PT]");
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  const double min_pt = argc == 5 ? std::stod(argv[4]) : 500;
  const auto soft = sj::cli::read_events(argv[3], sj::cli::content::species);
  sample w = tag_all(argv[1], soft, min_pt);
  sample qcd = tag_all(argv[2], soft, min_pt);
  std::printf("Tested on %zu W jets and %zu QCD jets.\n\n", w[0][1].size(), qcd[0][1].size());
  std::puts("| Events | Pruned mass | Volatility below | W efficiency | QCD rejection |");
  std::puts("|---|---|---|---|---|");
  for (std::size_t k = 0; k < settings.size(); ++k) report(settings[k], w[k], qcd[k]);
} catch (const std::exception& problem) {
  std::cerr << "tag_w: " << problem.what() << '\n';
  return 1;
}
