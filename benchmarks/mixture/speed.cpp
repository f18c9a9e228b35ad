// The mixture sampler beside the paper's algorithm as a plain loop.

#include <boost/random/mersenne_twister.hpp>
#include "../harness.hpp"
#include "events.hpp"

namespace bench {
namespace {

namespace sj = stochjet;
using sj::cli::eta_and_log_pt;

constexpr std::size_t iterations = 1000;

/// Each particle's signal count. The densities are computed once, each draw is one call of the
/// engine, and nothing divides or branches.
std::vector<int> plain_loop(const sj::cli::template_pair& templates, const event& particles) {
  std::vector<double> background;
  std::vector<double> signal;
  for (const auto& p : particles) {
    const auto x = eta_and_log_pt(p);
    background.push_back(std::get<0>(templates)(x));
    signal.push_back(std::get<1>(templates)(x));
  }
  boost::random::mt19937 engine(static_cast<unsigned>(particles.size()));
  std::vector<int> counts(particles.size());
  double alpha = 0.5;
  for (std::size_t t = 0; t < iterations; ++t) {
    int allocated = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const double s = alpha * signal[i];
      const double u = engine() * 0x1p-32;
      const int z = u * (s + (1 - alpha) * background[i]) < s ? 1 : 0;
      counts[i] += z;
      allocated += z;
    }
    alpha = allocated / static_cast<double>(counts.size());
  }
  return counts;
}

/// Events of the paper's kind, cut or repeated to this many particles if that is not 0.
std::vector<event> of_size(std::size_t size) {
  std::vector<event> all(size > 10'000 ? 1 : 20);
  std::size_t next = 0;
  for (event& each : all) {
    do {
      const event more = paper_event(next++);
      each.insert(each.end(), more.begin(), more.end());
    } while (each.size() < size);
    if (size > 0) each.resize(size);
  }
  return all;
}

template <class Sampler>
void race_loop(benchmark::State& state, const Sampler& sampler, std::size_t size, int width) {
  const auto templates = training_templates();
  const std::vector<event> all = of_size(size);
  const sj::mixture_options options{
      .iterations = iterations, .burn_in = 0, .chains = 1, .max_simd_width = width};
  const timings best = race(
      state,
      [&] {
        for (const event& each : all)
          benchmark::DoNotOptimize(sampler.fit(each, options, eta_and_log_pt).fraction(1));
      },
      [&] {
        for (const event& each : all) benchmark::DoNotOptimize(plain_loop(templates, each).data());
      });
  state.counters["sampler_ms"] = 1e3 * best.ours / static_cast<double>(all.size());
  state.counters["loop_ms"] = 1e3 * best.peer / static_cast<double>(all.size());
  state.counters["speed_up"] = best.peer / best.ours;
}

template <class... Policies>
void add_sampler(const std::string& name, std::size_t size, int width, Policies... policies) {
  add("mixture/" + name, [=](benchmark::State& state) {
    race_loop(state, sj::mixture_sampler(training_templates(), policies...), size, width);
  });
}

}  // namespace

void add_mixture() {
  for (const int width : {16, 8, 1}) add_sampler("width_" + std::to_string(width), 0, width);
  add_sampler("particles_100", 100, 16);
  add_sampler("particles_100000", 100'000, 16);
  add_sampler("share_update", 0, 16, sj::share_update{});
  add_sampler("em_update", 0, 16, sj::em_update{});
  add_sampler("mt19937", 0, 16, sj::dirichlet_update{}, sj::keyed_engine<boost::random::mt19937>{});
  add("mixture/vector_of_components", [](benchmark::State& state) {
    const auto [background, signal] = training_templates();
    race_loop(state, sj::mixture_sampler(std::vector{background, signal}), 0, 16);
  });
}

}  // namespace bench
