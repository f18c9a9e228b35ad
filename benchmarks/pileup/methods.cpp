#include "methods.hpp"
#include <fastjet/ClusterSequence.hh>
#include <stochjet/pileup/filter.hpp>
#include "puppi.hpp"

namespace bench {
namespace {

using stochjet::cli::tag_of;

cleaned weighted(const event& particles, const auto& weigh) {
  const stopwatch watch;
  const auto weights = weigh();
  const double seconds = watch.seconds();
  momenta kept;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    if (weights[i] == 0) continue;
    const stochjet::four_momentum p = weights[i] * particles[i];
    kept.emplace_back(p.px, p.py, p.pz, p.e);
  }
  return {kept, seconds};
}

}  // namespace

momenta method::plain_jets(const momenta& particles, double radius) {
  return fastjet::ClusterSequence(particles, {fastjet::antikt_algorithm, radius}).inclusive_jets(5);
}

method filter_method(const stochjet::pileup_model& model) {
  return {"stochjet", {}, [filter = stochjet::pileup_filter(model)](const event& particles, auto&) {
            return weighted(particles, [&] { return filter.weigh(particles, tag_of); });
          }};
}

method puppi_method(std::size_t collisions) {
  const auto [c, f, width] = collisions < 100 ? puppi_at_60 : puppi_at_140;
  return {"PUPPI",
          {c.radius, c.least_weight, c.least_pt, f.radius, f.least_weight, f.least_pt},
          [](const event& particles, const std::vector<double>& s) {
            return weighted(particles, [&] {
              return puppi(particles, tag_of, {{s[0], s[1], s[2]}, {s[3], s[4], s[5]}});
            });
          }};
}

}  // namespace bench
