#include <doctest/doctest.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fastjet/ClusterSequence.hh>
#include <fastjet/tools/Pruner.hh>
#include <limits>
#include <table_reader.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

std::vector<fastjet::PseudoJet> repaired(const test::jet& jet) {
  std::vector<fastjet::PseudoJet> particles;
  for (const auto& [p, index] : sj::repair(jet).particles) {
    particles.emplace_back(p.px, p.py, p.pz, p.e).set_user_index(static_cast<int>(index));
  }
  return particles;
}

std::vector<std::size_t> kept_by_fastjet(const test::jet& jet, fastjet::JetAlgorithm algorithm) {
  std::vector<std::size_t> kept;
  for (const auto& p : fastjet::Pruner(algorithm, 0.1, 0.5)(join(repaired(jet))).constituents()) {
    kept.push_back(static_cast<std::size_t>(p.user_index()));
  }
  std::sort(kept.begin(), kept.end());
  return kept;
}

/// Whether the two smallest distances of some step agree to 10⁻⁹.
bool has_near_tie(const test::jet& jet, const sj::tree& tree, bool kt) {
  std::map<std::size_t, fastjet::PseudoJet> alive;
  for (const auto& p : repaired(jet)) alive[static_cast<std::size_t>(p.user_index())] = p;
  std::size_t next = jet.size();
  for (const auto& [harder, softer, pruned] : tree.steps()) {
    std::vector<double> distances{infinity};
    for (auto a = alive.begin(); a != alive.end(); ++a) {
      for (auto b = alive.begin(); b != a; ++b) {
        distances.push_back(kt ? a->second.kt_distance(b->second)
                               : a->second.plain_distance(b->second));
      }
    }
    std::partial_sort(distances.begin(), distances.begin() + 2, distances.end());
    if (distances[1] <= distances[0] * (1 + 1e-9)) return true;
    alive[next++] = pruned ? alive.at(harder) : alive.at(harder) + alive.at(softer);
    alive.erase(harder);
    alive.erase(softer);
  }
  return false;
}

template <class Clusterer>
void compare(const Clusterer& qjets, fastjet::JetAlgorithm algorithm, const std::string& name,
             const std::vector<test::jet>& jets) {
  const bool kt = algorithm == fastjet::kt_algorithm;
  std::size_t differ = 0;
  std::size_t tied = 0;
  for (std::size_t i = 0; i < jets.size(); ++i) {
    const sj::tree tree =
        qjets.sample(jets[i], {.trees = 1, .steps = true, .constituents = true})[0];
    const bool same = tree.kept() == kept_by_fastjet(jets[i], algorithm);
    // The search for ties costs O(N³).
    const bool tie = (!same || jets[i].size() < 300) && has_near_tie(jets[i], tree, kt);
    INFO(name, " jet ", i);
    CHECK((same || tie));
    differ += same ? 0 : 1;
    tied += tie ? 1 : 0;
  }
  MESSAGE(name, std::string(kt ? " kT: " : " C/A: "), jets.size(), " jets, ", tied,
          " with a near-tie, ", differ, " differ");
  CHECK(differ <= jets.size() / 25);
}

}  // namespace

TEST_CASE("infinite rigidity keeps what FastJet's Pruner keeps, near-ties apart") {
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  const auto compare_both = [](const std::string& name, const std::vector<test::jet>& jets) {
    compare(test::ca_at(infinity), fastjet::cambridge_algorithm, name, jets);
    compare(test::kt_at(infinity), fastjet::kt_algorithm, name, jets);
  };
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  const char* const full = std::getenv("STOCHJET_SAMPLES");
  for (const std::string name : {"w7_cells", "qcd7_cells", "w14_particles", "qcd14_particles",
                                 "top14_particles", "w14_pileup140"}) {
    compare_both(name, full == nullptr ? test::bundled_sample(name)
                                       : sj::cli::read_jets(full + ("/" + name + ".dat.gz")));
  }
}

TEST_CASE("of tied pairs the one with the hardest pseudojet merges, however the jet is turned") {
  for (int turn = 0; turn < 50; ++turn) {
    const auto at = [turn](double pt, double y, double phi) {
      return test::from_pt_y_phi_m(pt, y + 0.07 * turn, phi + 0.13 * turn);
    };
    const test::jet jet{at(20, 0, 0), at(10, 0.1, 0), at(30, 0.1, 0.1), at(15, 0.2, 0.1)};
    const sj::tree tree = test::ca_at(infinity).sample(jet, {.trees = 1, .steps = true})[0];
    CHECK(tree.steps().front() == sj::step{2, 3, false});
  }
}

TEST_CASE("a huge finite rigidity gives the classical tree, whose probability is 1") {
  const test::jet jet = test::bundled_sample("qcd14_particles").at(1);
  const auto classical = test::ca_at(infinity).sample(jet, {.trees = 4, .log_probability = true});
  CHECK(classical[3].log_probability() == 0);
  for (const double rigidity : {1e6, 1e15, 1e300}) {
    CHECK(test::ca_at(rigidity).sample(jet, {.trees = 4}).masses() == classical.masses());
  }
}

TEST_CASE("rigidity −∞ always takes the farthest pair") {
  const test::jet jet{test::from_pt_y_phi_m(5, 0, 0), test::from_pt_y_phi_m(9, 0, 0.1),
                      test::from_pt_y_phi_m(7, 0, 0.3)};
  for (const sj::tree& tree : test::ca_at(-infinity).sample(jet, {.trees = 20, .steps = true})) {
    CHECK(tree.steps().front() == sj::step{2, 0, false});
  }
}
