// Filter an event, find its jets, and see how much of each unfiltered jet was pileup.

#include <fastjet/ClusterSequence.hh>
#include <iostream>
#include <range/v3/range/conversion.hpp>
#include <stochjet/interop/range_v3.hpp>
#include <stochjet/stochjet.hpp>
#include "example_event.hpp"

namespace sj = stochjet;

int main() {
  const std::vector<particle> event = example_event(0, 60);

  const auto tag = [](const particle& p) {
    return sj::particle_tag{sj::origin_of_vertex(p.vertex), sj::species_of(p.pdgid, p.charge)};
  };
  const sj::pileup_weights weights = sj::pileup_filter().weigh(event, tag);

  const auto kept = ranges::to_vector(sj::views::rescaled<fastjet::PseudoJet>(event, weights));
  const fastjet::ClusterSequence filtered(kept, {fastjet::antikt_algorithm, 0.4});
  for (const auto& jet : sorted_by_pt(filtered.inclusive_jets(30)))
    std::cout << "filtered jet: pT " << jet.pt() << '\n';

  std::vector<fastjet::PseudoJet> all;
  for (const particle& p : event) {
    all.emplace_back(p.px, p.py, p.pz, p.e);
    all.back().set_user_index(static_cast<int>(all.size()) - 1);
  }
  const fastjet::ClusterSequence raw(all, {fastjet::antikt_algorithm, 0.4});
  for (const auto& jet : sorted_by_pt(raw.inclusive_jets(60))) {
    const auto members = jet.constituents();
    const double share = weights.pileup_fraction(
        members | ranges::views::transform(&fastjet::PseudoJet::user_index));
    std::cout << "raw jet: pT " << jet.pt() << ", of which pileup " << share << '\n';
  }
}
