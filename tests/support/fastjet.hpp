#pragma once

#include <doctest/doctest.h>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <fastjet/ClusterSequence.hh>
#include <limits>
#include <map>
#include <stochjet/kinematics/repair.hpp>
#include <string>
#include <vector>
#include "support/jets.hpp"

// Comparisons with FastJet. It is all inline, because fastjet-contrib brings its own FastJet.

namespace test {

inline constexpr double endless_radius = 1000;

/// What the library clusters, each with its place in `particles` as its user index.
inline std::vector<fastjet::PseudoJet> repaired(const jet& particles) {
  std::vector<fastjet::PseudoJet> converted;
  for (const auto& [p, index] : stochjet::repair(particles).particles) {
    converted.emplace_back(p.px, p.py, p.pz, p.e).set_user_index(static_cast<int>(index));
  }
  return converted;
}

inline std::vector<std::size_t> indices_of(const fastjet::PseudoJet& found) {
  std::vector<std::size_t> indices;
  if (!found.has_constituents()) return indices;
  for (const auto& p : found.constituents()) {
    indices.push_back(static_cast<std::size_t>(p.user_index()));
  }
  std::sort(indices.begin(), indices.end());
  return indices;
}

/// Whether the two smallest distances of some step agree to 10⁻⁹, unless both are to the beam.
inline bool has_near_tie(const fastjet::ClusterSequence& steps,
                         const fastjet::JetDefinition& definition) {
  const fastjet::JetAlgorithm algorithm = definition.jet_algorithm();
  const int power = algorithm == fastjet::kt_algorithm       ? 1
                    : algorithm == fastjet::antikt_algorithm ? -1
                                                             : 0;
  std::map<int, fastjet::PseudoJet> alive;
  int number = 0;
  for (const auto& step : steps.history()) {
    if (step.parent1 >= 0) {
      std::vector<double> distances{std::numeric_limits<double>::infinity()};
      for (auto a = alive.begin(); a != alive.end(); ++a) {
        const double beam = std::pow(a->second.pt2(), power);
        distances[0] = std::min(distances[0], beam * definition.R() * definition.R());
        for (auto b = alive.begin(); b != a; ++b) {
          distances.push_back(std::min(beam, std::pow(b->second.pt2(), power)) *
                              a->second.plain_distance(b->second));
        }
      }
      if (distances.size() < 2) break;
      std::partial_sort(distances.begin(), distances.begin() + 2, distances.end());
      if (distances[1] <= distances[0] * (1 + 1e-9)) return true;
      alive.erase(step.parent1);
      alive.erase(step.parent2);
    }
    if (step.jetp_index >= 0)
      alive[number] = steps.jets()[static_cast<std::size_t>(step.jetp_index)];
    ++number;
  }
  return false;
}

enum class verdict { same, differs_at_a_tie, differs };

inline verdict verdict_on(bool same, const fastjet::ClusterSequence& steps,
                          const fastjet::JetDefinition& definition) {
  if (same) return verdict::same;
  return has_near_tie(steps, definition) ? verdict::differs_at_a_tie : verdict::differs;
}

/// Checks that `judge(jet)` finds the same on each jet of the samples, but for a few near-ties.
template <class Judge>
void compare_on(const std::vector<std::string>& samples, const Judge& judge) {
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  for (const std::string& name : samples) {
    const std::vector<jet> jets = largest_sample(name);
    std::size_t tied = 0;
    for (std::size_t i = 0; i < jets.size(); ++i) {
      INFO(name, " number ", i);
      const verdict found = judge(jets[i]);
      CHECK(found != verdict::differs);
      tied += found == verdict::same ? 0 : 1;
    }
    MESSAGE(name, ": ", tied, " of ", jets.size(), " differ");
    CHECK(tied <= jets.size() / 25);
  }
}

}  // namespace test
