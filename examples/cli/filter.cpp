#include <cerrno>
#include <fstream>
#include <iostream>
#include <stochjet/pileup/filter.hpp>
#include <system_error>
#include "commands.hpp"
#include "each_event.hpp"
#include "output.hpp"

namespace stochjet::cli {
namespace {

pileup_model model_in(const std::string& path) {
  if (path.empty()) return particle_level_pythia();
  std::ifstream file(path);
  if (!file) throw std::system_error(errno, std::generic_category(), path);
  try {
    pileup_model model = load_model(file);
    if (detail::own_features(model.design) == 0) return model;
    throw input_error("the model uses features of its maker's own, which a table does not hold");
  } catch (const input_error& cause) {
    throw input_error(path + ": " + cause.what());
  }
}

std::string weight_rows(std::size_t number, const pileup_weights& weights) {
  std::string text;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    append(text, number, ',');
    append(text, i, ',');
    append(text, weights[i], '\n');
  }
  return text;
}

std::string filtered_rows(const event& particles, const pileup_weights& weights) {
  std::string text = weights.has_tracks() ? "" : "# no tracks: this event is unchanged\n";
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0) append_row(text, particles[i], weights[i]);
  }
  return text + "#END\n";
}

}  // namespace

int run(const filter_settings& settings) {
  pileup_model model = model_in(settings.model);
  model.design.gev = settings.gev.value_or(model.design.gev);
  const pileup_filter filter(model);
  const auto text_of = [&](std::size_t number, const event& particles) {
    const pileup_weights weights = filter.weigh(particles, tag_of);
    if (!weights.has_tracks()) {
      std::cerr << "stochjet: " << settings.file << ": event " << number
                << " has no charged particle in the tracker, and passes unchanged\n";
    }
    return settings.weights ? weight_rows(number, weights) : filtered_rows(particles, weights);
  };
  return each_event(settings.file, content::vertices,
                    settings.weights ? "event,particle,weight\n" : "", text_of,
                    settings.weights ? "" : "# refused: this event is left empty\n#END\n");
}

}  // namespace stochjet::cli
