// Groomers, observables and whole events, each beside FastJet.

#include <fastjet/ClusterSequence.hh>
#include <limits>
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
  add_sampling("observable:z", both, sj::clusterer{}, {.observables = {of::z}});
  add_sampling("observable:tau21", both, sj::clusterer{}, {.observables = {of::tau_ratio{}}});
  add_sampling("observable:lund_kt", both, sj::clusterer{}, {.observables = {of::lund_kt}});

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
