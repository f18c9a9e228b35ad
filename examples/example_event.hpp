#pragma once

#include <overlay.hpp>
#include <record_reader.hpp>
#include <stochjet/random/rng.hpp>

/// A four-vector with `pdgid`, `charge`, `vertex` and, as only a simulation has, a true `label`.
using particle = stochjet::cli::particle;

/// One of the bundled tt̄ events, under soft collisions.
inline std::vector<particle> example_event(std::size_t number, std::size_t collisions) {
  using namespace stochjet::cli;
  static const auto hard =
      read_events(STOCHJET_SOURCE_DIR "/examples/data/ttbar14.dat.gz", content::species);
  static const auto soft =
      read_events(STOCHJET_SOURCE_DIR "/examples/data/minbias14.dat.gz", content::species);
  auto engine = stochjet::keyed_xoshiro{}({number});
  return overlay(hard[number % hard.size()], soft, collisions, 2.5, engine);
}
