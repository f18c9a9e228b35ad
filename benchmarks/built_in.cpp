// The built-in policies through each interface, beside one classical pruning.

#include <limits>
#include <range/v3/view/take.hpp>
#include <stochjet/interop/range_v3.hpp>
#include "harness.hpp"

namespace bench {
namespace {

namespace sj = stochjet;
using sj::detail::message;

void lazy_view(benchmark::State& state, const std::vector<jet>& jets) {
  const sj::clusterer qjets;
  race_pruner(state, jets, 256, [&] {
    for (const jet& each : jets) {
      for (const sj::tree& tree : sj::views::trees(qjets, each) | ranges::views::take(256)) {
        benchmark::DoNotOptimize(tree.mass());
      }
    }
  });
}

/// Beside as many trees in calls of 250, since the Pruner is too fast when it repeats a few jets.
void many_trees(benchmark::State& state, const std::vector<jet>& all) {
  const std::vector<jet> jets(all.begin(), all.begin() + 3);
  const job small_calls = volatilities(sj::clusterer{}, jets, {.trees = 250});
  const timings best = race(state, volatilities(sj::clusterer{}, jets, {.trees = 100'000}), [&] {
    for (int call = 0; call < 400; ++call) small_calls();
  });
  state.counters["time_over_small_calls"] = best.ours / best.peer;
}

void batch(benchmark::State& state, const std::vector<jet>& jets) {
  race_pruner(state, jets, 256, [&] {
    for (const auto& result : sj::clusterer{}.sample_batch(jets)) {
      benchmark::DoNotOptimize(result->volatility());
    }
  });
}

void batch_of_summaries(benchmark::State& state, const std::vector<jet>& jets) {
  race_pruner(state, jets, 256,
              [&] { benchmark::DoNotOptimize(sj::clusterer{}.summarise_batch(jets)); });
}

}  // namespace

void add_file(const std::string& path) { add_sampling("file", {path}, sj::clusterer{}); }

void add_built_in() {
  const std::vector<std::string> both{"qcd7_cells", "qcd14_particles"};
  const std::vector<std::string> pileup{"w14_pileup140"};
  const auto at = [](double rigidity) { return sj::clusterer<>({}, {rigidity}); };

  for (const int width : {16, 8, 1}) {
    if (width > sj::simd_width()) continue;
    const std::string name = message("default/width:", width);
    add_sampling(name, both, at(0.1), {.max_simd_width = width});
    if (width == 1) continue;
    add_sampling(name, {"w7_cells", "w14_particles", "top14_particles"}, at(0.1),
                 {.max_simd_width = width});
    add_sampling(name, pileup, at(0.1), {.max_simd_width = width});
  }
  for (const double rigidity : {0.0, 0.001, 0.01, 1.0, 100.0}) {
    add_sampling(message("rigidity:", rigidity), both, at(rigidity));
  }
  for (const double rigidity : {0.001, 0.01, 1.0, 100.0}) {
    add_sampling(message("rigidity:", rigidity), pileup, at(rigidity), {.trees = 32});
    add_sampling(message("kt/rigidity:", rigidity), {"qcd14_particles"},
                 sj::clusterer<sj::kt>({}, {rigidity}), {}, fastjet::kt_algorithm);
  }
  add_sampling("rigidity:-0.1", both, at(-0.1), {.trees = 32});
  add_sampling("rigidity:inf", {"qcd7_cells", "qcd14_particles", "w14_pileup140"},
               at(std::numeric_limits<double>::infinity()), {.trees = 1});
  add_sampling("kt", both, sj::clusterer{sj::kt{}}, {}, fastjet::kt_algorithm);
  for (const double exponent : {0.5, 2.0}) {
    add_sampling(message("power_law:", exponent), both,
                 sj::clusterer{sj::cambridge_aachen{}, sj::power_law_weight{exponent}});
  }
  for (const std::size_t trees : {1U, 16U}) {
    add_sampling(message("trees:", trees), both, at(0.1), {.trees = trees});
  }
  add_sampling("steps_and_constituents", both, at(0.1), {.steps = true, .constituents = true});
  add_sampling("log_probability", both, at(0.1), {.trees = 16, .log_probability = true});
  add("trees:100000", both, many_trees);
  add("batch", both, batch);
  add("batch_of_summaries", both, batch_of_summaries);
  add("lazy_view", both, lazy_view);
}

}  // namespace bench
