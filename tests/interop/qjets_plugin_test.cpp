#include <qjets/Qjets.h>
#include <qjets/QjetsPlugin.h>
#include <memory>
#include <set>
#include <stochjet/execution/threads.hpp>
#include "support/fastjet.hpp"
#include "support/reference.hpp"
#include "support/scale.hpp"

using fastjet::ClusterSequence;
using fastjet::PseudoJet;

namespace {

static_assert(std::same_as<QjetsPlugin, qjets::QjetsPlugin> && std::copyable<QjetsPlugin>);

std::vector<PseudoJet> real_jet(std::size_t number = 0) {
  return test::repaired(test::bundled_sample("qcd14_particles").at(number));
}

double mass_from(const QjetsPlugin& plugin, const std::vector<PseudoJet>& particles) {
  return sorted_by_pt(ClusterSequence(particles, &plugin).inclusive_jets()).at(0).m();
}

/// The frequencies of the masses, against those of every tree that the paper's rules allow.
template <class Draw>
double misfit(const test::jet& jet, const test::model& rules, const Draw& draw) {
  const auto trees = static_cast<unsigned>(test::scaled(20'000));
  const auto bin = [](double mass) { return std::lround(100 * mass); };
  std::map<long, std::pair<double, double>> counts;
  for (const auto& [code, tree] : test::enumerate(jet, rules)) {
    counts[bin(tree.mass)].first += tree.probability * trees;
  }
  const auto particles = test::repaired(jet);
  for (unsigned i = 0; i < trees; ++i) ++counts.at(bin(draw(particles, i))).second;
  std::vector<std::pair<double, double>> bins;
  bins.reserve(counts.size());
  for (const auto& [mass, count] : counts) bins.push_back(count);
  return test::misfit(bins);
}

/// Π exp(−rigidity (d − d_min) / d_min) over a sequence in which nothing was pruned.
double weight_of(const ClusterSequence& steps, double rigidity) {
  std::set<std::size_t> alive;
  double exponent = 0;
  for (const auto& step : steps.history()) {
    if (step.parent2 >= 0) {
      const auto distance = [&steps](std::size_t i, std::size_t j) {
        return steps.jets()[i].kt_distance(steps.jets()[j]);
      };
      const auto a = static_cast<std::size_t>(step.parent1);
      const auto b = static_cast<std::size_t>(step.parent2);
      double d_min = distance(a, b);
      for (const std::size_t i : alive) {
        for (const std::size_t j : alive) d_min = i < j ? std::min(d_min, distance(i, j)) : d_min;
      }
      exponent -= rigidity * (distance(a, b) / d_min - 1);
      alive.erase(a);
      alive.erase(b);
    }
    alive.insert(static_cast<std::size_t>(step.jetp_index));
  }
  return std::exp(exponent);
}

}  // namespace

TEST_CASE("however a caller seeds it, the trees have the paper's distribution") {
  ClusterSequence::set_fastjet_banner_stream(nullptr);
  const test::jet jet = test::random_jet({.size = 6, .least_pt = 5, .most_pt = 100}, 3);
  const auto made_anew = [](const auto& particles, unsigned i) {
    QjetsPlugin plugin(0.2, 0.4, 0, 0, 0.3, 0.01);
    plugin.SetRandSeed(7 + i);
    return mass_from(plugin, particles);
  };
  CHECK(misfit(jet, {test::pt_powers(0, 0), test::exponential(0.3), test::pruning(0.2, 0.8)},
               made_anew) < test::misfit_limit);

  QjetsPlugin seeded_once(0.2, 0.5, 2, -1, 0.1);
  seeded_once.SetRandSeed(7);
  CHECK(misfit(jet, {test::pt_powers(2, -1), test::exponential(0.1), test::pruning(0.2)},
               [&](const auto& particles, unsigned) { return mass_from(seeded_once, particles); }) <
        test::misfit_limit);

  CHECK(misfit(jet, {}, [](const auto& particles, unsigned) {
          return mass_from({0.1, 0.5, 0, 0, 0.1}, particles);
        }) < test::misfit_limit);
}

TEST_CASE("a seed gives its trees, whatever was clustered before and on whichever thread") {
  const auto particles = real_jet();
  const auto sequence = [&](unsigned seed, std::size_t length) {
    QjetsPlugin plugin(0.1, 0.5, 0, 0, 0.1);
    plugin.SetRandSeed(seed);
    std::vector<double> masses;
    while (masses.size() < length) masses.push_back(mass_from(plugin, particles));
    return masses;
  };
  const auto from_five = sequence(5, 20);
  CHECK(std::set(from_five.begin(), from_five.end()).size() > 15);
  CHECK(sequence(6, 20)[1] != from_five[2]);
  CHECK(sequence(5, 20) == from_five);

  std::vector<double> in_order(20);
  for (unsigned seed = 0; seed < 20; ++seed) in_order[seed] = sequence(seed, 1)[0];
  std::vector<double> scattered(20);
  const auto other = real_jet(1);
  stochjet::threads{2}(20, [&](std::size_t i) {
    mass_from({0.1, 0.5, 0, 0, 0.1}, other);
    scattered[19 - i] = sequence(static_cast<unsigned>(19 - i), 1)[0];
  });
  CHECK(scattered == in_order);
}

TEST_CASE("the inclusive jets hold every particle, and outlive the plugin") {
  auto particles = real_jet();
  particles.push_back(particles[2]);
  particles.push_back(fastjet::PtYPhiM(1e-100, 0, 0));
  auto plugin = std::make_unique<QjetsPlugin>(0.1, 0.5, 0, 0, 0.1);
  CHECK(plugin->R() == 0);
  CHECK(plugin->description().ends_with("rigidity = 0.1"));
  const ClusterSequence steps(particles, plugin.get());
  CHECK(ClusterSequence(std::vector<PseudoJet>(), plugin.get()).inclusive_jets().empty());
  CHECK(mass_from(*plugin, {{3, 0, 0, 5}}) == 4);
  plugin.reset();

  std::size_t count = 0;
  for (const PseudoJet& jet : steps.inclusive_jets()) count += jet.constituents().size();
  CHECK(count == particles.size());
  CHECK(steps.inclusive_jets().size() > 2);
  CHECK(dynamic_cast<const QjetsBaseExtras&>(*steps.extras()).weight() < 1);
}

TEST_CASE("the weight is the product of the chosen pairs' weights") {
  const auto particles = real_jet();
  const QjetsPlugin plugin(0, 0.5, 2, 0, 0.5);
  for (int i = 0; i < 4; ++i) {
    const ClusterSequence steps(particles, &plugin);
    CHECK(std::log(dynamic_cast<const QjetsBaseExtras&>(*steps.extras()).weight()) ==
          doctest::Approx(std::log(weight_of(steps, 0.5))));
  }
}

TEST_CASE("bad parameters and particles are refused by name") {
  CHECK_THROWS_WITH(mass_from({-1, 0.5, 0, 0, 0.1}, real_jet()), doctest::Contains("z_cut = -1"));
  CHECK_THROWS_WITH(mass_from({0.1, 0.5, 0, 0, 0.1}, {{1, 0, 0, 1}, {5, 0, 0, 1}}),
                    doctest::Contains("particle 1"));
}
