// The drop-in plugin as its callers use it, and the volatility as a function of a FastJet jet.

#include <QjetsPlugin.h>
#include <stochjet/interop/fastjet.hpp>
#include <stochjet/random/xoshiro.hpp>
#include "harness.hpp"

namespace bench {
namespace {

struct own_engine {
  stochjet::xoshiro128pp bits = stochjet::keyed_xoshiro{}({});
  double flat() { return bits() * 0x1p-32; }
};

struct usage {
  unsigned calls = 50;  ///< For each jet.
  double exp_min = 0;
  bool engine = false;
  bool weight = false;
};

/// Each call makes a plugin and a `ClusterSequence`, and takes the hardest jet's mass.
void add_calls(const std::string& name, const usage& how) {
  const auto run = [how](benchmark::State& state, const std::vector<jet>& jets) {
    own_engine engine;
    const auto ours = [&] {
      for (const jet& each : jets) {
        for (unsigned i = 0; i < how.calls; ++i) {
          QjetsPlugin plugin(0.1, 0.5, how.exp_min, 0, 0.1);
          plugin.SetRandSeed(100 + i);
          if (how.engine) plugin.SetRNEngine(&engine);
          const fastjet::ClusterSequence steps(each, fastjet::JetDefinition(&plugin));
          benchmark::DoNotOptimize(sorted_by_pt(steps.inclusive_jets())[0].m());
          if (!how.weight) continue;
          benchmark::DoNotOptimize(dynamic_cast<const QjetsBaseExtras*>(steps.extras())->weight());
        }
      }
    };
    race_pruner(state, jets, how.calls, ours,
                how.exp_min == 0 ? fastjet::cambridge_algorithm : fastjet::kt_algorithm);
    state.counters["prunings_per_call"] = 1 / state.counters["trees_per_pruning"];
  };
  add("plugin/" + name, {"qcd7_cells", "qcd14_particles"}, run);
}

}  // namespace

void add_plugin() {
  add_calls("calls:50", {});
  add_calls("calls:1", {.calls = 1});
  add_calls("kt", {.exp_min = 2});
  add_calls("engine", {.engine = true});
  add_calls("weight", {.weight = true});
  add("jet_volatility", {"qcd7_cells", "qcd14_particles"},
      [](benchmark::State& state, const std::vector<jet>& jets) {
        jet joined;
        for (const jet& each : jets) joined.push_back(join(each));
        const stochjet::jet_volatility volatility;
        race_pruner(state, jets, 256, [&] { benchmark::DoNotOptimize(volatility(joined)); });
      });
}

}  // namespace bench
