// Train a model with features of your own, save it, and use it.

#include <iostream>
#include <random>
#include <sstream>
#include <stochjet/pileup/training.hpp>
#include <stochjet/stochjet.hpp>
#include "example_event.hpp"

namespace sj = stochjet;

namespace {

/// A toy timing detector: the time from the leading vertex, in ps.
float time_of(const particle& p) {
  static std::mt19937 engine;
  return std::normal_distribution<float>(0,
                                         p.label == sj::truth::leading_vertex ? 30 : 180)(engine);
}

}  // namespace

int main() {
  sj::pileup_design design{.gev = 1, .tracker_eta = 2.5};
  design.central.attributes.push_back(sj::attribute::own_0);
  design.central.neighbourhoods.push_back(
      {.of = sj::origin::leading_vertex, .radius = 0.1F, .sums = {{.pt_power = 2, .core = 0.01F}}});
  const auto tag = [](const particle& p) {
    return sj::particle_tag{.from = sj::origin_of_vertex(p.vertex), .own = {time_of(p)}};
  };

  sj::pileup_trainer trainer(design, {.epochs = 2});
  for (std::size_t i = 1; i < 8; ++i) trainer.add(example_event(i, 5 * i), tag, &particle::label);
  std::stringstream file;
  sj::save_model(trainer.fit("with timing"), file);
  const sj::pileup_filter filter(sj::load_model(file));

  const std::vector<particle> event = example_event(0, 20);
  const sj::pileup_weights weights = filter.weigh(event, tag);
  double found = 0;
  double expected = 0;
  for (std::size_t i = 0; i < event.size(); ++i) {
    found += weights[i] * event[i].pt();
    if (event[i].label == sj::truth::leading_vertex) expected += event[i].pt();
  }
  std::cout << "scalar pT: " << found << " filtered, " << expected << " true\n";
}
