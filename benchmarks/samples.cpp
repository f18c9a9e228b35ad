#include "samples.hpp"
#include <algorithm>
#include <cstdlib>
#include <map>
#include <overlay.hpp>
#include <record_reader.hpp>
#include <stochjet/random/rng.hpp>

namespace bench {

namespace sj = stochjet;

namespace {

const char* const folder = std::getenv("STOCHJET_SAMPLES");  // NOLINT(concurrency-mt-unsafe)

template <class Record>
std::span<const Record> half_of(const std::vector<Record>& all, half which) {
  if (folder == nullptr) return all;
  const std::size_t middle = all.size() / 2;
  return which == half::training ? std::span(all).first(middle) : std::span(all).subspan(middle);
}

}  // namespace

std::span<const event> events(const std::string& name, half which) {
  static std::map<std::string, std::vector<event>> samples;
  std::vector<event>& all = samples[name];
  if (all.empty()) {
    const std::string from = folder == nullptr ? STOCHJET_SOURCE_DIR "/examples/data" : folder;
    all = sj::cli::read_events(from + "/" + name + ".dat.gz", sj::cli::content::species);
    for (event& each : all) {
      for (auto& p : each) p.e = p.p();
    }
  }
  return half_of(all, which);
}

std::vector<plain_jet> jets_of(const std::string& name, half which, std::size_t most) {
  const auto all =
      sj::cli::read_jets(folder == nullptr ? STOCHJET_SOURCE_DIR "/examples/data/" + name + ".dat"
                                           : folder + ("/" + name + ".dat.gz"));
  const auto part = half_of(all, which);
  const auto taken = part.first(std::min(most, part.size()));
  return {taken.begin(), taken.end()};
}

event under_pileup(const std::string& name, std::size_t i, std::size_t collisions, half which) {
  const std::span<const event> hard = events(name, which);
  const event& chosen = hard[i % hard.size()];
  auto engine = sj::keyed_xoshiro{}({collisions, chosen.size(), i});
  return sj::cli::overlay(chosen, events("minbias14", which), collisions, 2.5, engine);
}

}  // namespace bench
