// The default algorithm, written again as a user would, beside the built-in policies.

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/taus88.hpp>
#include <cmath>
#include "harness.hpp"

namespace bench {
namespace {

namespace sj = stochjet;

template <class Clusterer>
void add_own(const std::string& name, const Clusterer& qjets, int width = 16) {
  add(name, {"qcd7_cells", "qcd14_particles"},
      [=](benchmark::State& state, const std::vector<jet>& jets) {
        const sj::sample_options options{.max_simd_width = width};
        const timings best = race(state, volatilities(qjets, jets, options),
                                  volatilities(sj::clusterer{}, jets, options));
        state.counters["time_over_built_in"] = best.ours / best.peer;
      });
}

}  // namespace

void add_own_policies() {
  const auto distance = [](const auto& a, const auto& b) { return delta_r2(a, b); };
  const sj::falling weight([](const auto& x) { return sj::exp(-0.1 * (x - 1)); });
  add_own("own_for_lanes/widest", sj::clusterer{distance, weight});
  add_own("own_for_lanes/width:8", sj::clusterer{distance, weight}, 8);

  const sj::falling scalar_weight([](double x) { return std::exp(-0.1 * (x - 1)); });
  add_own("own_scalar_weight", sj::clusterer{sj::cambridge_aachen{}, scalar_weight});

  add_own("own_scalar_veto",
          sj::clusterer{sj::cambridge_aachen{}, sj::exponential_weight{},
                        [](const sj::merger<double>& pair) { return sj::pruning{}(pair); }});

  using particle = sj::particle<double>;
  add_own("own_scalar_distance",
          sj::clusterer{[](const particle& a, const particle& b) { return delta_r2(a, b); }});

  add_own("boost_taus88", sj::clusterer{sj::cambridge_aachen{}, sj::exponential_weight{},
                                        sj::pruning{}, sj::keyed_engine<boost::random::taus88>{}});
  add_own("boost_mt19937",
          sj::clusterer{sj::cambridge_aachen{}, sj::exponential_weight{}, sj::pruning{},
                        sj::keyed_engine<boost::random::mt19937>{}});
}

}  // namespace bench
