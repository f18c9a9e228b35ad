// The classical tree's groomers and observables against fastjet-contrib.

#include <doctest/doctest.h>
#include <fastjet/contrib/LundGenerator.hh>
#include <fastjet/contrib/ModifiedMassDropTagger.hh>
#include <fastjet/contrib/Nsubjettiness.hh>
#include <fastjet/contrib/SoftDrop.hh>
#include <limits>
#include <stochjet/cluster/substructure.hpp>
#include "support/fastjet.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;
namespace contrib = fastjet::contrib;

namespace {

/// `agree(ours, theirs)` takes our groomed tree, and FastJet's ungroomed one.
template <class Distance, class Groomer, class Agree>
void compare(fastjet::JetAlgorithm algorithm, const Groomer& groomer, const Agree& agree) {
  const sj::clusterer qjets{
      Distance{}, sj::exponential_weight{std::numeric_limits<double>::infinity()}, groomer};
  test::compare_on(test::jet_samples, [&](const test::jet& jet) {
    const fastjet::ClusterSequence steps(test::repaired(jet), {algorithm, test::endless_radius});
    const sj::tree ours = qjets.sample(jet, {.trees = 1, .nodes = true})[0];
    return test::verdict_on(agree(ours.root(), steps.inclusive_jets().at(0)), steps,
                            steps.jet_def());
  });
}

template <class Groomer>
void compare_groomers(const Groomer& groomer, const fastjet::Transformer& peer) {
  compare<sj::cambridge_aachen>(fastjet::cambridge_algorithm, groomer,
                                [&peer](const sj::node& ours, const fastjet::PseudoJet& theirs) {
                                  return ours.constituents() == test::indices_of(peer(theirs));
                                });
}

bool close(double a, double b) { return std::abs(a - b) <= 1e-7 * std::abs(b) + 1e-12; }

}  // namespace

TEST_CASE("soft drop") {
  for (const double beta : {0.0, 2.0, -0.5}) {
    compare_groomers(sj::soft_drop{0.1, beta, 0.8}, contrib::SoftDrop(beta, 0.1, 0.8));
  }
}

TEST_CASE("modified mass drop") {
  for (const double mu : {1.0, 0.67}) {
    contrib::ModifiedMassDropTagger peer(0.08, contrib::ModifiedMassDropTagger::scalar_z,
                                         mu == 1 ? std::numeric_limits<double>::infinity() : mu);
    peer.set_grooming_mode();
    compare_groomers(sj::modified_mass_drop{0.08, mu}, peer);
  }
}

TEST_CASE("exclusive kT subjets, and N-subjettiness on them") {
  const auto agree = [](const sj::node& ours, const fastjet::PseudoJet& theirs) {
    for (const auto& [axes, beta] : {std::pair(1, 1.0), {2, 1.0}, {3, 2.0}}) {
      const auto count = static_cast<std::size_t>(axes);
      const contrib::Nsubjettiness tau(axes, contrib::KT_Axes(),
                                       contrib::NormalizedMeasure(beta, 0.8));
      if (!close(sj::n_subjettiness(ours, count, beta, 0.8), tau(theirs)) ||
          !std::ranges::equal(sj::exclusive_subjets(ours, count),
                              sorted_by_pt(theirs.exclusive_subjets_up_to(axes)), {},
                              &sj::node::constituents, test::indices_of)) {
        return false;
      }
    }
    return true;
  };
  compare<sj::kt>(fastjet::kt_algorithm, sj::no_veto{}, agree);
}

TEST_CASE("the primary Lund plane") {
  const auto agree = [](const sj::node& ours, const fastjet::PseudoJet& theirs) {
    return std::ranges::equal(sj::primary_lund(ours), contrib::LundGenerator()(theirs),
                              [](const sj::lund_emission& a, const contrib::LundDeclustering& b) {
                                return close(a.delta, b.Delta()) && close(a.kt, b.kt()) &&
                                       close(a.z, b.z());
                              });
  };
  compare<sj::cambridge_aachen>(fastjet::cambridge_algorithm, sj::no_veto{}, agree);
}
