#pragma once

#include <benchmark/benchmark.h>
#include <fastjet/JetDefinition.hh>
#include <fastjet/PseudoJet.hh>
#include <functional>
#include <kernels.hpp>
#include <stochjet/stochjet.hpp>
#include <string>
#include <vector>

namespace bench {

using jet = std::vector<fastjet::PseudoJet>;
using job = std::function<void()>;

/// Up to 1,000 jets of the test half of a sample, or all those of a file.
const std::vector<jet>& sample(const std::string& name);

struct timings {
  double ours;
  double peer;
};

/// Runs two jobs in turn at every iteration, so that both meet the same machine, and returns the
/// best wall time of each in seconds. A run before those counts their heap memory.
timings race(benchmark::State& state, const job& ours, const job& peer);

/// The same for jobs that return their own time.
timings race_timed(benchmark::State& state, const std::function<double()>& ours,
                   const std::function<double()>& peer);

/// Times `ours`, which grows `trees` trees for each jet, beside `fastjet::Pruner` on the same jets.
void race_pruner(benchmark::State& state, const std::vector<jet>& jets, std::size_t trees,
                 const job& ours, fastjet::JetAlgorithm algorithm = fastjet::cambridge_algorithm);

/// From the user's vectors to each jet's volatility.
template <class Clusterer>
job volatilities(const Clusterer& qjets, const std::vector<jet>& jets,
                 const stochjet::sample_options& options = {}) {
  return [qjets, &jets, options] {
    for (const jet& each : jets) benchmark::DoNotOptimize(qjets.sample(each, options).volatility());
  };
}

void add(const std::string& name, const std::function<void(benchmark::State&)>& run);

/// Registers `run(state, jets)` as NAME/SAMPLE for each of the samples.
void add(const std::string& name, const std::vector<std::string>& samples,
         const std::function<void(benchmark::State&, const std::vector<jet>&)>& run);

/// Registers `qjets` against the Pruner on each of the samples.
template <class Clusterer>
void add_sampling(const std::string& name, const std::vector<std::string>& samples,
                  const Clusterer& qjets, const stochjet::sample_options& options = {},
                  fastjet::JetAlgorithm algorithm = fastjet::cambridge_algorithm) {
  add(name, samples, [=](benchmark::State& state, const std::vector<jet>& jets) {
    race_pruner(state, jets, options.trees, volatilities(qjets, jets, options), algorithm);
  });
}

void add_built_in();
void add_file(const std::string& path);
void add_ensemble();
void add_own_policies();
void add_plugin();
void add_sizes();
void add_threads();
void add_mixture();
void add_pileup();

}  // namespace bench
