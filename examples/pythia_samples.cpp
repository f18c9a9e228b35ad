// Generates samples with Pythia 8, in the command's format. With no option but the process, they
// are the Q-jets paper's: the calorimeter cells of the leading jet above 500 GeV, at 7 TeV.

#include <Pythia8/FJcore.h>
#include <Pythia8/Pythia.h>
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace fj = fjcore;

struct settings {
  std::string process;
  std::string content = "cells";
  int count = 1000;
  int seed = 1;
  double energy = 7000;
  double radius = 0.7;
  double min_pt = 500;
};

constexpr double max_eta = 5;

const std::map<std::string, std::vector<std::string>> processes{
    {"w", {"WeakDoubleBoson:ffbar2WW = on", "24:onMode = off", "24:onIfAny = 1 2 3 4 5"}},
    {"qcd", {"HardQCD:all = on"}},
    {"minbias", {"SoftQCD:inelastic = on"}}};

void start(Pythia8::Pythia& pythia, const settings& wanted) {
  for (const std::string& line : processes.at(wanted.process)) pythia.readString(line);
  pythia.readString("Print:quiet = on");
  pythia.settings.flag("Random:setSeed", true);
  pythia.settings.mode("Random:seed", wanted.seed);
  pythia.settings.parm("Beams:eCM", wanted.energy);
  // A jet can be harder than its parton.
  if (wanted.process != "minbias") pythia.settings.parm("PhaseSpace:pTHatMin", 0.9 * wanted.min_pt);
  if (!pythia.init()) throw std::runtime_error("Pythia refused these settings");
}

/// The user index is the place in Pythia's record.
std::vector<fj::PseudoJet> visible(const Pythia8::Event& record) {
  std::vector<fj::PseudoJet> particles;
  for (int i = 0; i < record.size(); ++i) {
    const Pythia8::Particle& p = record[i];
    if (!p.isFinal() || !p.isVisible() || std::abs(p.eta()) >= max_eta) continue;
    particles.emplace_back(p.px(), p.py(), p.pz(), p.e()).set_user_index(i);
  }
  return particles;
}

/// Massless cells of 0.1 × 2π/63 in (η, φ) that hold more than 0.5 GeV, each at its centre.
std::vector<fj::PseudoJet> cells_of(const std::vector<fj::PseudoJet>& particles) {
  constexpr double eta_size = 0.1;
  constexpr double pi = std::numbers::pi;
  constexpr double phi_size = 2 * pi / 63;
  std::map<std::pair<double, double>, double> energies;
  for (const fj::PseudoJet& p : particles) {
    energies[{(std::floor(p.eta() / eta_size) + 0.5) * eta_size,
              (std::floor(p.phi() / phi_size) + 0.5) * phi_size}] += p.e();
  }
  std::vector<fj::PseudoJet> cells;
  for (const auto& [centre, energy] : energies) {
    const auto [eta, phi] = centre;
    if (energy > 0.5) cells.push_back(fj::PtYPhiM(energy / std::cosh(eta), eta, phi));
  }
  return cells;
}

/// Writes the event, or its leading jet if that is hard enough, and returns whether it did.
bool write(std::ostream& out, const Pythia8::Event& record, const settings& wanted) {
  std::vector<fj::PseudoJet> rows = visible(record);
  if (wanted.content == "cells") rows = cells_of(rows);
  if (wanted.content != "events") {
    const fj::ClusterSequence sequence(rows, {fj::antikt_algorithm, wanted.radius});
    const auto jets = sorted_by_pt(sequence.inclusive_jets(wanted.min_pt));
    if (jets.empty()) return false;
    rows = jets.front().constituents();
  }
  for (const fj::PseudoJet& p : rows) {
    out << p.px() << ' ' << p.py() << ' ' << p.pz() << ' ' << p.e();
    if (wanted.content == "events") {
      out << ' ' << record[p.user_index()].id() << ' ' << record[p.user_index()].charge();
    }
    out << '\n';
  }
  if (!(out << "#END" << std::endl)) throw std::runtime_error("the output cannot be written");
  return true;
}

void generate(const settings& wanted) {
  // Pythia and its jet finder talk on standard output.
  std::ostream out(std::cout.rdbuf(std::cerr.rdbuf()));
  out << std::setprecision(7);
  fj::ClusterSequence::set_fastjet_banner_stream(nullptr);
  Pythia8::Pythia pythia(STOCHJET_PYTHIA_DATA, /*printBanner=*/false);
  start(pythia, wanted);
  for (int written = 0, misses = 0; written < wanted.count;) {
    if (pythia.next() && write(out, pythia.event, wanted)) {
      ++written;
      misses = 0;
    } else if (++misses == 1000) {
      throw std::runtime_error("1000 events in a row have no jet above --min-pt");
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  settings wanted;
  CLI::App app("Jets or events from Pythia 8, in GeV, on standard output");
  app.option_defaults()->always_capture_default();
  app.add_option("PROCESS", wanted.process, "Hadronic WW, hard QCD, or soft collisions")
      ->required()
      ->transform(CLI::IsMember(processes, CLI::ignore_case));
  app.add_option("--content", wanted.content, "The leading jet's cells or particles, or events")
      ->transform(CLI::IsMember({"cells", "particles", "events"}, CLI::ignore_case));
  app.add_option("--count", wanted.count, "Jets or events to write")->check(CLI::PositiveNumber);
  app.add_option("--seed", wanted.seed, "Pythia's")->check(CLI::Range(1, 900'000'000));
  app.add_option("--energy", wanted.energy, "Of a collision")->check(CLI::Range(100.0, 1e6));
  app.add_option("--radius", wanted.radius, "Of the anti-kT jets")->check(CLI::Range(0.01, 10.0));
  app.add_option("--min-pt", wanted.min_pt, "Of the jet; the hard process starts at 90% of it")
      ->check(CLI::Range(10.0, 1e6));
  CLI11_PARSE(app, argc, argv);
  generate(wanted);
} catch (const std::exception& problem) {
  std::cerr << "pythia_samples: " << problem.what() << '\n';
  return 1;
}
