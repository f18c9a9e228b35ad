#pragma once

#include <sstream>
#include <stochjet/pileup/model.hpp>
#include <stochjet/pileup/model_file.hpp>

namespace stochjet {

/// The model that ships with the library. It was trained on particle-level Pythia 8 at 14 TeV, with
/// no detector but an ideal tracker to |η| = 2.5. For MeV, copy it and set `design.gev` to 1000.
inline const pileup_model& particle_level_pythia() {
  static const pileup_model model = [] {
    std::istringstream text(
#include <stochjet/pileup/particle_level_pythia.inc>
    );
    return load_model(text);
  }();
  return model;
}

}  // namespace stochjet
