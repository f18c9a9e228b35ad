#include "overlay.hpp"
#include <boost/random/uniform_real_distribution.hpp>
#include <cmath>
#include <numbers>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>

namespace stochjet::cli {

event overlay(const event& hard, std::span<const event> soft, std::size_t collisions,
              double tracker_eta, xoshiro128pp& engine) {
  const double slope = std::sinh(tracker_eta);
  const auto vertex = [slope](const particle& p, std::size_t collision) {
    const bool tracked = p.charge != 0 && p.pz * p.pz < slope * slope * p.pt2();
    return tracked ? static_cast<int>(collision) : -1;
  };
  event all = hard;
  for (particle& p : all) p.vertex = vertex(p, 0);

  const boost::random::uniform_real_distribution<double> turn(0, 2 * std::numbers::pi);
  for (std::size_t collision = 1; collision <= collisions; ++collision) {
    const event& drawn = soft[detail::random_below(soft.size(), engine)];
    if (all.size() + drawn.size() > max_event_particles) {
      throw input_error(
          detail::message("the overlay is above the limit of ", max_event_particles, " particles"));
    }
    const double angle = turn(engine);
    const double cos = std::cos(angle);
    const double sin = std::sin(angle);
    for (const particle& p : drawn) {
      particle& added = all.emplace_back(p);
      added.px = cos * p.px - sin * p.py;
      added.py = sin * p.px + cos * p.py;
      added.vertex = vertex(p, collision);
      if (p.label != truth::left_out) added.label = truth::pileup;
    }
  }
  return all;
}

}  // namespace stochjet::cli
