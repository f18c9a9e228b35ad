// Time against the number of constituents, on made-up jets of one kind.

#include <algorithm>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <numbers>
#include "harness.hpp"

namespace bench {
namespace {

namespace sj = stochjet;

/// Two hard prongs among soft particles, spread evenly within R = 0.8.
std::vector<jet> made_up_jets(std::size_t size) {
  std::vector<jet> jets(std::max<std::size_t>(1, 4000 / size));
  auto engine = sj::keyed_xoshiro{}({size});
  const boost::random::exponential_distribution<double> soft_pt(2);
  boost::random::uniform_01<double> uniform;
  for (jet& each : jets) {
    each = {fastjet::PtYPhiM(300, 0, 1), fastjet::PtYPhiM(200, 0.1, 1.3)};
    while (each.size() < size) {
      const double radius = 0.8 * std::sqrt(uniform(engine));
      const double angle = 2 * std::numbers::pi * uniform(engine);
      each.push_back(fastjet::PtYPhiM(0.05 + soft_pt(engine), radius * std::cos(angle),
                                      1 + radius * std::sin(angle)));
    }
  }
  return jets;
}

}  // namespace

void add_sizes() {
  for (const std::size_t size : {5U, 10U, 20U, 50U, 100U, 200U, 400U, 800U, 2000U, 8000U}) {
    add(sj::detail::message("size:", size), [size](benchmark::State& state) {
      const std::vector<jet> jets = made_up_jets(size);
      const std::size_t trees = size < 400 ? 256 : 32;
      race_pruner(state, jets, trees, volatilities(sj::clusterer{}, jets, {.trees = trees}));
    });
  }
}

}  // namespace bench
