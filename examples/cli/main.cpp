#include <CLI/CLI.hpp>
#include <cstdint>
#include <exception>
#include <iostream>
#include <memory>
#include <stochjet/execution/threads.hpp>
#include <utility>
#include "commands.hpp"
#include "option_kinds.hpp"
#include "output_file.hpp"
#include "overlay.hpp"

namespace stochjet::cli {
namespace {

constexpr std::size_t max_number = 1'000'000'000'000;

void add_finding(CLI::App& app, finding_settings& finding) {
  add_number(app, "--jet-radius", finding.radius, "Of the anti-kT jets found in events")
      ->default_str("0.8");
  add_number(app, "--jet-min-pt", finding.min_pt,
             "Of those jets; with either, a table holds events")
      ->default_str("200");
}

void add_seed(CLI::App& app, std::uint64_t& seed) {
  app.add_option("--seed", seed, "Keys the random streams")->transform(decimal());
}

void add_unit(CLI::App& app, auto& gev, const char* otherwise) {
  app.add_option_function<std::string>(
         "--unit", [&gev](const std::string& unit) { gev = unit == "MeV" ? 1000.0F : 1.0F; },
         "Of the momenta")
      ->transform(CLI::IsMember({"GeV", "MeV"}, CLI::ignore_case))
      ->default_str(otherwise);
}

void add_collisions(CLI::App& app, auto& settings) {
  add_input(app, "--hard", settings.hard, "Hard events: px py pz E pdgid charge")->required();
  add_input(app, "--soft", settings.soft, "Single soft collisions, in the same form")->required();
  app.add_option("--tracker", settings.tracker_eta,
                 "Charged particles have a vertex to this |eta|");
  add_seed(app, settings.seed);
}

void add_streams(CLI::App& app, auto& settings) {
  add_seed(app, settings.options.seed);
  add_count(app, "--threads", settings.threads, "0 is one for each core; no result depends on it",
            0, max_threads);
}

void add_rigidity(CLI::App& app, double& rigidity) {
  add_number(app, "--rigidity", rigidity, "Any real number; inf gives the classical clustering");
}

void add_window(CLI::App& app, window& mass) {
  app.add_option_function<std::pair<double, double>>(
         "--window", [&mass](const auto& ends) { mass = {ends.first, ends.second}; },
         "The mass window, in the unit of the file")
      ->delimiter(',')
      ->type_name("LO,HI")
      ->default_str("70,90");
}

void add_groomer(CLI::App& app, qjets_settings& settings) {
  app.add_option("--groomer", settings.groomer, "mmdt is the modified mass drop")
      ->transform(CLI::IsMember({"prune", "softdrop", "mmdt", "trim", "none"}, CLI::ignore_case));
  add_number(app, "--z-cut", settings.z_cut, "For prune, softdrop and mmdt")->default_str("0.1");
  add_number(app, "--d-cut-factor", settings.d_cut_factor, "For prune: D_cut over m/pT")
      ->default_str("1");
  add_number(app, "--beta", settings.beta, "For softdrop")->default_str("0");
  add_number(app, "--mu", settings.mu, "For mmdt: the mass drop")->default_str("1");
  add_number(app, "--radius", settings.radius, "R0 for softdrop (1), or of trim's subjets (0.2)");
  add_number(app, "--fraction", settings.fraction, "For trim: a subjet's least share of the pT")
      ->default_str("0.05");
}

void add_options(CLI::App& app, qjets_settings& settings) {
  add_input(app, "FILE", settings.file,
            "HepMC, or rows of px py pz E with #END after each jet; - is stdin")
      ->required();
  add_finding(app, settings.finding);
  app.add_option("--distance", settings.distance, "Cambridge/Aachen or kT; ca, or kt for trim")
      ->transform(CLI::IsMember({"ca", "kt"}, CLI::ignore_case));
  add_rigidity(app, settings.rigidity);
  add_groomer(app, settings);
  app.add_option("--observables", settings.observables, "To summarise beside the mass")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(observable_names(), CLI::ignore_case))
      ->default_str("");
  add_count(app, "--trees", settings.trees, "For each jet (256), or the most with a goal (100000)",
            1, max_trees);
  add_number(app, "--precision", settings.options.until.precision,
             "A goal: the volatility to this share of itself, at 95% confidence");
  add_number(app, "--volatility-cut", settings.options.until.cut,
             "A goal: on which side of this the volatility lies");
  add_streams(app, settings);
  app.add_option("--device", settings.device, "Where the trees are grown")
      ->transform(CLI::IsMember({"cpu", "cuda"}, CLI::ignore_case));
  add_window(app, settings.mass);
  add_output(app, "--per-tree", settings.per_tree, "A CSV file for every tree's values");
  CLI::Option* plot =
      add_output(app, "--plot", settings.plot, "An .svg or .png file for one jet's distributions");
  add_count(app, "--plot-jet", settings.plot_jet, "That jet's number", 0, max_number)->needs(plot);
}

void add_options(CLI::App& app, events_settings& settings) {
  add_input(app, "FILE", settings.file,
            "HepMC, or rows of px py pz E with #END after each event; - is stdin")
      ->required();
  app.add_option("--algorithm", settings.algorithm, "Anti-kT, kT or Cambridge/Aachen")
      ->transform(CLI::IsMember({"antikt", "kt", "ca"}, CLI::ignore_case));
  add_number(app, "--radius", settings.jets.radius, "Of the jets");
  add_number(app, "--min-pt", settings.jets.min_pt, "Of a jet, in the unit of the file");
  add_count(app, "--min-jets", settings.min_jets, "An interpretation with this many passes", 0,
            max_clustered_particles);
  add_rigidity(app, settings.rigidity);
  add_count(app, "--interpretations,--trees", settings.options.trees, "For each event", 1,
            max_trees);
  add_streams(app, settings);
  add_output(app, "--per-jet", settings.per_jet, "A CSV file for every interpretation's jets");
}

void add_options(CLI::App& app, paper_settings& settings) {
  add_input(app, "SIGNAL", settings.signal, "Jets, as for qjets")->required();
  add_input(app, "BACKGROUND", settings.background, "The same")->required();
  add_finding(app, settings.finding);
  app.add_option("--figures", settings.figures, "The folder for qjets-figure1 to 3");
  app.add_option("--format", settings.format, "Of the figures")
      ->transform(CLI::IsMember({"svg", "png"}, CLI::ignore_case));
  add_count(app, "--jet", settings.jet, "The background jet of Figure 1", 0, max_number);
  add_count(app, "--trees", settings.options.trees, "For each jet", 1, max_trees);
  add_streams(app, settings);
  add_window(app, settings.mass);
}

void add_options(CLI::App& app, mixture_settings& settings) {
  add_input(app, "FILE", settings.file,
            "HepMC, or rows of px py pz E with #END after each event; - is stdin")
      ->required();
  add_input(app, "--signal", settings.signal, "Control events of signal alone")->required();
  add_input(app, "--background", settings.background, "And of background alone")->required();
  app.add_option("--update", settings.update,
                 "A Dirichlet draw, the paper's allocated share, or EM")
      ->transform(CLI::IsMember({"dirichlet", "share", "em"}, CLI::ignore_case));
  add_count(app, "--iterations", settings.options.iterations, "For each chain, after the burn-in",
            4, max_iterations);
  add_count(app, "--burn-in", settings.options.burn_in, "Iterations that are not recorded", 0,
            max_iterations);
  add_count(app, "--chains", settings.options.chains, "From different starts", 1, max_chains);
  add_seed(app, settings.options.seed);
}

void add_options(CLI::App& app, overlay_settings& settings) {
  add_collisions(app, settings);
  add_count(app, "--collisions", settings.collisions, "Soft ones for each event", 0,
            max_collisions);
}

void add_options(CLI::App& app, train_settings& settings) {
  add_collisions(app, settings);
  app.add_option("--name", settings.name, "Stored in the model");
  add_unit(app, settings.gev, "GeV");
  add_count(app, "--collisions", settings.most_collisions, "Overlays have from 1 to this many", 1,
            max_collisions);
  add_count(app, "--overlays", settings.overlays, "How many to learn from", 1, 1'000'000);
  add_count(app, "--epochs", settings.epochs, "Passes over the examples", 1, 10'000);
  app.add_option("--share", settings.share,
                 "Use this first part of each file, to test on the rest");
}

void add_options(CLI::App& app, filter_settings& settings) {
  add_input(app, "FILE", settings.file, "Rows of px py pz E pdgid charge vertex; - is stdin")
      ->required();
  add_input(app, "--model", settings.model, "From stochjet train")
      ->default_str("particle-level Pythia");
  add_unit(app, settings.gev, "the model's");
  app.add_flag("--weights", settings.weights, "CSV with every particle's weight");
}

template <class Settings>
void add_command(CLI::App& app, const char* name, const char* help, int& status) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.option_defaults()->always_capture_default();
  const auto settings = std::make_shared<Settings>();
  add_options(command, *settings);
  const auto path = std::make_shared<std::string>();
  add_output(command, "-o,--output", *path, "A file for the results, in place of standard output");
  command.callback([&command, settings, path, &status] {
    check_outputs(command);
    output_file file(*path == "-" ? "" : *path);
    results = &file;
    status = run(*settings);
    results = nullptr;
    if (status == 0) file.finish();
  });
}

int run_command(int argc, char** argv) {
  CLI::App app("Random clustering trees for jets, and pileup probabilities for particles",
               "stochjet");
  app.set_version_flag("--version", "stochjet " STOCHJET_VERSION);
  app.require_subcommand(1);
  mark_outputs_on_interrupt();
  int status = 0;
  add_command<qjets_settings>(app, "qjets", "Groomed mass and volatility of each jet, as CSV",
                              status);
  add_command<events_settings>(app, "events", "Stochastic jets of each event, as CSV", status);
  add_command<paper_settings>(app, "paper", "The table and figures of the Q-jets paper", status);
  add_command<mixture_settings>(app, "mixture", "Signal fraction of each event, as CSV", status);
  add_command<filter_settings>(app, "filter", "Events with their pileup removed", status);
  add_command<train_settings>(app, "train", "A model for the filter", status);
  add_command<overlay_settings>(app, "overlay", "Hard events under soft collisions", status);
  CLI11_PARSE(app, argc, argv);
  return status;
}

}  // namespace
}  // namespace stochjet::cli

int main(int argc, char** argv) try {
  return stochjet::cli::run_command(argc, argv);
} catch (const std::exception& problem) {
  std::cerr << "stochjet: " << problem.what() << '\n';
  return 1;
}
