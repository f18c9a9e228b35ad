// The filter and the volatility as FastJet tools.

#include <fastjet/ClusterSequence.hh>
#include <iostream>
#include <stochjet/interop/fastjet.hpp>
#include "example_event.hpp"

namespace sj = stochjet;

struct track_info : fastjet::PseudoJet::UserInfoBase {
  explicit track_info(const sj::particle_tag& given) : tag(given) {}
  sj::particle_tag tag;
};

int main() {
  std::vector<fastjet::PseudoJet> all;
  for (const particle& p : example_event(0, 60)) {
    all.emplace_back(p.px, p.py, p.pz, p.e).set_user_info(new track_info(sj::cli::tag_of(p)));
  }

  const sj::pileup_remover remove_pileup(
      [](const fastjet::PseudoJet& p) { return p.user_info<track_info>().tag; });
  const sj::jet_volatility volatility(sj::clusterer{}, {.trees = 256});

  const fastjet::ClusterSequence sequence(remove_pileup(all), {fastjet::antikt_algorithm, 0.8});
  for (const fastjet::PseudoJet& jet : sequence.inclusive_jets(50)) {
    std::cout << "pT " << jet.pt() << ", volatility " << volatility(jet) << '\n';
  }
}
