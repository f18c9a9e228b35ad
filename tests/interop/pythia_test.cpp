#include <Pythia8/Event.h>
#include "support/same_jet.hpp"

TEST_CASE("Pythia's Vec4 and Particle") {
  test::check_cartesian<Pythia8::Vec4>();
  test::check_type([](const stochjet::four_momentum& p) {
    return Pythia8::Particle(211, 1, 0, 0, 0, 0, 0, 0, p.px, p.py, p.pz, p.e, p.mass());
  });
}
