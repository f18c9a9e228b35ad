#include "harness.hpp"
#include <algorithm>
#include <fastjet/ClusterSequence.hh>
#include <fastjet/tools/Pruner.hh>
#include <filesystem>
#include <iostream>
#include <limits>
#include <map>
#include <record_reader.hpp>
#include "heap.hpp"
#include "samples.hpp"
#include "stopwatch.hpp"

namespace bench {
namespace {

double seconds(const job& work) {
  const stopwatch watch;
  work();
  return watch.seconds();
}

}  // namespace

const std::vector<jet>& sample(const std::string& name) {
  static std::map<std::string, std::vector<jet>> samples;
  std::vector<jet>& jets = samples[name];
  if (!jets.empty()) return jets;

  const bool is_file = std::filesystem::is_regular_file(name);
  for (const auto& each :
       is_file ? stochjet::cli::read_jets(name) : jets_of(name, half::test, 1000)) {
    jet& converted = jets.emplace_back();
    for (const auto& p : each) converted.emplace_back(p.px, p.py, p.pz, p.e);
  }
  return jets;
}

timings race(benchmark::State& state, const job& ours, const job& peer) {
  return race_timed(state, [&] { return seconds(ours); }, [&] { return seconds(peer); });
}

timings race_timed(benchmark::State& state, const std::function<double()>& ours,
                   const std::function<double()>& peer) {
  timings best{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  state.counters["peak_kB"] = 1e-3 * peak_heap_bytes(ours);
  state.counters["peer_peak_kB"] = 1e-3 * peak_heap_bytes(peer);
  while (state.KeepRunning()) {
    const double taken = ours();
    state.SetIterationTime(taken);
    best.ours = std::min(best.ours, taken);
    // A short job gets more runs, or it would always start with cold caches.
    for (double spent = 0; spent < taken / 4;) {
      const double once = peer();
      best.peer = std::min(best.peer, once);
      spent += once;
    }
  }
  return best;
}

void race_pruner(benchmark::State& state, const std::vector<jet>& jets, std::size_t trees,
                 const job& ours, fastjet::JetAlgorithm algorithm) {
  const fastjet::Pruner pruner(algorithm, 0.1, 0.5);
  std::vector<fastjet::PseudoJet> joined;
  joined.reserve(jets.size());
  for (const jet& each : jets) joined.push_back(join(each));
  const timings best = race(state, ours, [&] {
    for (const auto& each : joined) benchmark::DoNotOptimize(pruner(each).m());
  });
  const auto count = static_cast<double>(jets.size());
  const double tree = best.ours / count / static_cast<double>(trees);
  state.counters["tree_us"] = 1e6 * tree;
  state.counters["pruner_us"] = 1e6 * best.peer / count;
  state.counters["trees_per_pruning"] = best.peer / count / tree;
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& run) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseManualTime()
      ->Iterations(5)
      ->Unit(benchmark::kMillisecond);
}

void add(const std::string& name, const std::vector<std::string>& samples,
         const std::function<void(benchmark::State&, const std::vector<jet>&)>& run) {
  for (const std::string& each : samples) {
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): as above.
    add(stochjet::detail::message(name, "/", each),
        [each, run](benchmark::State& state) { run(state, sample(each)); });
  }
}

}  // namespace bench

int main(int argc, char** argv) {
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  bench::add_built_in();
  bench::add_ensemble();
  bench::add_own_policies();
  bench::add_plugin();
  bench::add_sizes();
  bench::add_threads();
  bench::add_mixture();
  bench::add_pileup();
  benchmark::Initialize(&argc, argv);
  for (const std::string& file : std::vector<std::string>(argv + 1, argv + argc)) {
    if (!std::filesystem::is_regular_file(file)) {
      std::cerr << file << " is neither an option nor a file of jets\n";
      return 1;
    }
    bench::add_file(file);
  }
  benchmark::AddCustomContext("simd_width", std::to_string(stochjet::simd_width()));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
