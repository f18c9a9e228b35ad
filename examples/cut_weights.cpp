// What a volatility cut does for a search, on the bundled jets.

#include <iostream>
#include <record_reader.hpp>
#include <stochjet/stochjet.hpp>

namespace sj = stochjet;

namespace {

sj::cut_scan scan_of(const std::string& name) {
  const auto jets = sj::cli::read_jets(STOCHJET_SOURCE_DIR "/examples/data/" + name);
  const sj::clusterer qjets;

  sj::cut_scan scan({0.05, 0.1});
  for (const sj::jet_result& trees : qjets.sample_batch(jets)) {
    scan.add(trees->jet_id(), sj::weigh(trees->masses(), {70, 90}));
  }
  return scan;
}

}  // namespace

int main() {
  const sj::cut_scan signal = scan_of("w7_cells.dat");
  const sj::cut_scan background = scan_of("qcd7_cells.dat");

  const std::optional<sj::estimate> gain = sj::significance_gain(
      signal.passing(0.1), background.passing(0.1), signal.passing(), background.passing());

  if (gain) std::cout << "S/dB grows by " << gain->value << " +- " << gain->error << '\n';
  for (const auto& [cut, kept] : signal.efficiency_curve()) {
    std::cout << "below " << cut << ": " << kept.value << " +- " << kept.error << '\n';
  }
}
