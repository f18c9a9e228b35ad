#include <CLHEP/Random/JamesRandom.h>
#include <CLHEP/Vector/LorentzVector.h>
#include <QjetsPlugin.h>
#include <set>
#include "support/fastjet.hpp"
#include "support/same_jet.hpp"

TEST_CASE("HepLorentzVector") { test::check_cartesian<CLHEP::HepLorentzVector>(); }

TEST_CASE("the plugin's trees follow a CLHEP engine's state") {
  const auto particles = test::repaired(test::bundled_sample("qcd14_particles").at(0));
  CLHEP::HepJamesRandom james;
  CLHEP::HepRandomEngine* const engine = &james;
  QjetsPlugin plugin(0.1, 0.5, 0, 0, 0.1);
  plugin.SetRNEngine(engine);
  const auto masses = [&](long seed) {
    engine->setSeed(seed, 0);
    std::vector<double> values;
    while (values.size() < 10) {
      const fastjet::ClusterSequence steps(particles, &plugin);
      values.push_back(sorted_by_pt(steps.inclusive_jets()).at(0).m());
    }
    return values;
  };
  const std::vector<double> first = masses(1);
  CHECK(std::set(first.begin(), first.end()).size() > 7);
  CHECK(masses(2) != first);
  CHECK(masses(1) == first);
}
