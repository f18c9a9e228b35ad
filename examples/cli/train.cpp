#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <fastjet/ClusterSequence.hh>
#include <sstream>
#include <stochjet/execution/threads.hpp>
#include <stochjet/pileup/model_file.hpp>
#include <stochjet/pileup/training.hpp>
#include "commands.hpp"
#include "output_file.hpp"
#include "overlay.hpp"
#include "record_reader.hpp"

namespace stochjet::cli {
namespace {

/// Beyond the tracker, a jet of a soft collision looks just like one of the hard event. Taken as
/// examples of pileup, its particles would teach the model to shave real jets.
void leave_out_jets(event& collision, const pileup_design& design) {
  constexpr double radius = 0.4;
  std::vector<fastjet::PseudoJet> particles;
  for (const particle& p : collision)
    particles.emplace_back(p.px, p.py, p.pz, std::max(p.e, p.p()));
  const fastjet::ClusterSequence sequence(particles, {fastjet::antikt_algorithm, radius});
  for (const fastjet::PseudoJet& jet : sequence.inclusive_jets(8 * design.gev)) {
    if (std::abs(jet.eta()) < design.tracker_eta) continue;
    for (std::size_t i = 0; i < particles.size(); ++i) {
      if (jet.delta_R(particles[i]) < radius) collision[i].label = truth::left_out;
    }
  }
}

std::vector<event> first_share(const std::string& path, double share) {
  std::vector<event> events = read_events(path, content::species);
  events.resize(static_cast<std::size_t>(std::ceil(share * static_cast<double>(events.size()))));
  return events;
}

}  // namespace

int run(const train_settings& settings) {
  const pileup_design design{.gev = settings.gev, .tracker_eta = settings.tracker_eta};
  detail::check_within("share", settings.share, 1e-6, 1);
  pileup_model::check_name(settings.name);
  pileup_trainer trainer(design, {.epochs = settings.epochs, .seed = settings.seed});

  std::vector<event> hard;
  for (const std::string& path : settings.hard) {
    for (event& each : first_share(path, settings.share)) hard.push_back(std::move(each));
  }
  std::vector<event> soft = first_share(settings.soft, settings.share);
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  for (event& collision : soft) leave_out_jets(collision, design);

  for (std::size_t i = 0; i < settings.overlays; ++i) {
    xoshiro128pp engine = keyed_xoshiro{}({settings.seed, 1, i});
    // Even in the square root, so that low pileup, with its fewer particles, gets more events.
    const double root = boost::random::uniform_01<double>{}(engine);
    const auto collisions =
        1 + static_cast<std::size_t>(root * root * static_cast<double>(settings.most_collisions));
    const event& chosen = hard[i * hard.size() / settings.overlays];
    try {
      trainer.add(overlay(chosen, soft, collisions, design.tracker_eta, engine), tag_of,
                  &particle::label);
    } catch (const input_error& cause) {
      throw input_error(detail::message("overlay ", i, ": ", cause.what()));
    }
  }

  std::ostringstream text;
  save_model(trainer.fit(settings.name, threads{}), text);
  print(text.str());
  return 0;
}

}  // namespace stochjet::cli
