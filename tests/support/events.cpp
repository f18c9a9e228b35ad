#include "support/events.hpp"
#include <overlay.hpp>
#include <record_reader.hpp>
#include <stochjet/random/rng.hpp>

namespace test {

namespace sj = stochjet;

event under_pileup(std::size_t number, std::size_t collisions, double tracker_eta) {
  const auto read = [](const std::string& name) {
    return sj::cli::read_events(STOCHJET_SOURCE_DIR "/examples/data/" + name + ".dat.gz",
                                sj::cli::content::species);
  };
  static const auto hard = read("ttbar14");
  static const auto soft = read("minbias14");
  auto engine = sj::keyed_xoshiro{}({number, collisions});
  return sj::cli::overlay(hard[number % hard.size()], soft, collisions, tracker_eta, engine);
}

event scaled_by(double factor, event particles) {
  for (sj::four_momentum& p : particles) p = factor * p;
  return particles;
}

sj::pileup_weights weigh(const event& particles, const sj::pileup_model& model,
                         int max_simd_width) {
  return sj::pileup_filter(model, {max_simd_width}).weigh(particles, sj::cli::tag_of);
}

double squared_error(const event& particles, const sj::pileup_weights& weights) {
  double error = 0;
  double signal = 0;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    if (particles[i].vertex >= 0) continue;
    const double truth = particles[i].label == sj::truth::leading_vertex ? 1 : 0;
    error += particles[i].pt() * (weights[i] - truth) * (weights[i] - truth);
    signal += particles[i].pt() * truth;
  }
  return error / signal;
}

}  // namespace test
