// A batch on two threads beside the same batch on one.

#include "harness.hpp"

namespace bench {
namespace {

void two_threads(benchmark::State& state, const std::vector<jet>& jets) {
  const auto on = [&jets](std::size_t count) {
    return [&jets, count] {
      for (const auto& result :
           stochjet::clusterer{}.sample_batch(jets, {}, stochjet::threads{count})) {
        benchmark::DoNotOptimize(result->volatility());
      }
    };
  };
  const timings best = race(state, on(2), on(1));
  state.counters["speed_up"] = best.peer / best.ours;
}

/// One jet under pileup is most of the work.
void uneven(benchmark::State& state, const std::vector<jet>& small) {
  std::vector<jet> jets(small.begin(), small.begin() + 100);
  jets.push_back(sample("w14_pileup140").front());
  two_threads(state, jets);
}

}  // namespace

void add_threads() {
  add("two_threads", {"qcd7_cells", "qcd14_particles"}, two_threads);
  add("two_threads/and_one_large_jet", {"qcd7_cells"}, uneven);
}

}  // namespace bench
