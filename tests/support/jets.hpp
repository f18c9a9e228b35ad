#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <stochjet/kinematics/four_momentum.hpp>
#include <string>
#include <vector>

namespace test {

using jet = std::vector<stochjet::four_momentum>;

stochjet::four_momentum from_pt_y_phi_m(double pt, double y, double phi, double m = 0);

/// Particles spread evenly within `radius` of (y, φ), with pT even in its logarithm.
struct jet_shape {
  std::size_t size = 5;
  double y = 0;
  double phi = 1;
  double radius = 0.4;
  double least_pt = 2;
  double most_pt = 200;
  double most_mass = 0;
};

jet random_jet(const jet_shape& shape, std::uint32_t seed);

/// The jet in tests/data/cases/NAME.dat.
jet awkward_case(const std::string& name);

/// The jets in examples/data/NAME.dat.
std::vector<jet> bundled_sample(const std::string& name);

/// The same from the full sample in $STOCHJET_SAMPLES, if that is set. It may be one of events.
std::vector<jet> largest_sample(const std::string& name);

inline const std::vector<std::string> jet_samples{"w7_cells",        "qcd7_cells",
                                                  "w14_particles",   "qcd14_particles",
                                                  "top14_particles", "w14_pileup140"};

/// The rows of a CSV file in tests/data, by column name.
std::vector<std::map<std::string, std::string>> read_csv(const std::string& name);

}  // namespace test
