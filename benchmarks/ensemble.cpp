// Groomers, observables and whole events, each beside FastJet.

#include <fastjet/ClusterSequence.hh>
#include <limits>
#include <map>
#include "harness.hpp"
#include "samples.hpp"

namespace bench {
namespace {

namespace sj = stochjet;
using sj::detail::message;

template <class Distance>
void race_events(benchmark::State& state, const std::string& name, fastjet::JetAlgorithm algorithm,
                 double rigidity, std::size_t interpretations) {
  const auto all = events(name);
  std::vector<jet> converted;
  for (const event& each : all.first(std::min<std::size_t>(all.size(), 40))) {
    jet& particles = converted.emplace_back();
    for (const auto& p : each) particles.emplace_back(p.px, p.py, p.pz, p.e);
  }
  const sj::event_clusterer finder{
      Distance{}, {.radius = 0.4, .min_pt = 20}, sj::exponential_weight{rigidity}};
  const auto ours = [&] {
    for (const jet& each : converted) {
      benchmark::DoNotOptimize(finder.sample(each, {.trees = interpretations}));
    }
  };
  const timings best = race(state, ours, [&] {
    for (const jet& each : converted) {
      const fastjet::ClusterSequence steps(each, {algorithm, 0.4});
      for (const auto& found : steps.inclusive_jets(20)) {
        benchmark::DoNotOptimize(found.constituents());
      }
    }
  });
  const double one = best.ours / static_cast<double>(interpretations);
  state.counters["interpretation_us"] = 1e6 * one / static_cast<double>(converted.size());
  state.counters["fastjet_us"] = 1e6 * best.peer / static_cast<double>(converted.size());
  state.counters["cost_in_clusterings"] = one / best.peer;
}

template <class Distance>
void add_events(const char* label, fastjet::JetAlgorithm algorithm, double rigidity,
                std::size_t interpretations = 256, const std::string& name = "ttbar14") {
  add(message("events/", label, "/rigidity:", rigidity, "/count:", interpretations, "/", name),
      [=](benchmark::State& state) {
        race_events<Distance>(state, name, algorithm, rigidity, interpretations);
      });
}

}  // namespace

void add_ensemble() {
  namespace of = sj::observables;
  const std::vector<std::string> both{"qcd7_cells", "qcd14_particles"};
  const sj::exponential_weight weight;
  add_sampling("soft_drop", both, sj::clusterer{sj::cambridge_aachen{}, weight, sj::soft_drop{}});
  add_sampling("mass_drop", both,
               sj::clusterer{sj::cambridge_aachen{}, weight, sj::modified_mass_drop{.mu = 0.67}});
  add_sampling("trimming", both, sj::clusterer{sj::kt{}, weight, sj::trimming{}});
  add_sampling("nodes", both, sj::clusterer{}, {.nodes = true});
  const std::map<std::string, sj::observable> observables{{"pt", of::pt},
                                                          {"multiplicity", of::multiplicity},
                                                          {"z", of::z},
                                                          {"delta_r", of::delta_r},
                                                          {"subjet_pt", of::subjet_pt{}},
                                                          {"tau", of::tau{}},
                                                          {"tau_ratio", of::tau_ratio{}},
                                                          {"lund_kt", of::lund_kt},
                                                          {"lund_delta", of::lund_delta}};
  for (const auto& [name, function] : observables) {
    add_sampling("observable:" + name, both, sj::clusterer{}, {.observables = {function}});
  }

  for (const double rigidity : {1.0, 0.1}) {
    add_events<sj::anti_kt>("antikt", fastjet::antikt_algorithm, rigidity);
  }
  add_events<sj::anti_kt>("antikt", fastjet::antikt_algorithm, 1, 256, "dijet14");
  add_events<sj::anti_kt>("antikt", fastjet::antikt_algorithm, 1, 16);
  add_events<sj::anti_kt>("antikt", fastjet::antikt_algorithm,
                          std::numeric_limits<double>::infinity(), 1);
  add_events<sj::kt>("kt", fastjet::kt_algorithm, 1);
  add_events<sj::cambridge_aachen>("ca", fastjet::cambridge_algorithm, 1);
}

}  // namespace bench
