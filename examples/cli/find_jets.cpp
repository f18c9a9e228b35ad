#include "find_jets.hpp"
#include <fastjet/ClusterSequence.hh>

namespace stochjet::cli {
namespace {

std::vector<event> find_jets(const event& particles, const jet_definition& wanted) {
  std::vector<fastjet::PseudoJet> inputs;
  for (const auto& [p, index] : check_momenta(particles).particles) {
    inputs.emplace_back(p.px, p.py, p.pz, p.e).set_user_index(static_cast<int>(index));
  }
  const fastjet::ClusterSequence steps(inputs, {fastjet::antikt_algorithm, wanted.radius});
  std::vector<event> jets;
  for (const fastjet::PseudoJet& found : sorted_by_pt(steps.inclusive_jets(wanted.min_pt))) {
    event& jet = jets.emplace_back();
    for (const fastjet::PseudoJet& p : found.constituents()) {
      jet.push_back(particles[static_cast<std::size_t>(p.user_index())]);
    }
  }
  return jets;
}

}  // namespace

record_reader open_jets(const std::string& path, const finding_settings& settings,
                        const threads& workers) {
  const jet_definition wanted{settings.radius.value_or(0.8), settings.min_pt.value_or(200)};
  detail::check_within("--jet-radius", wanted.radius, 0.01, 10);
  detail::check_within("--jet-min-pt", wanted.min_pt, 0, 1e100);
  // The first clustering sets a flag for the banner, which must not be left to the threads.
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  fastjet::ClusterSequence::print_banner();
  return record_reader(
      path, content::jets,
      {workers, [wanted](const event& particles) { return find_jets(particles, wanted); },
       settings.radius || settings.min_pt});
}

}  // namespace stochjet::cli
