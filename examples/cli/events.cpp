#include <optional>
#include <string>
#include "batches.hpp"
#include "commands.hpp"
#include "kernels.hpp"
#include "output.hpp"
#include "output_file.hpp"

namespace stochjet::cli {
namespace {

void append_event(std::string& text, std::size_t number, const event_ensemble& all,
                  std::size_t min_jets) {
  const summary count = summarise(all.values_of(&interpretation::size));
  const summary leading = summarise(all.values_of(
      [](const interpretation& jets) { return jets.empty() ? 0 : jets[0].momentum.pt(); }));
  const estimate weight =
      all.cut_weight([min_jets](const interpretation& jets) { return jets.size() >= min_jets; });
  append(text, number, ',');
  append(text, all.constituents(), ',');
  for (const double x : {weight.value, weight.error, count.mean.value, count.rms.value,
                         leading.mean.value, leading.rms.value}) {
    append_rounded(text, x, ',');
  }
  append(text, all.left_out().total(), '\n');
}

void write_jets(output_file& file, std::size_t number, const event_ensemble& all) {
  for (std::size_t i = 0; i < all.size(); ++i) {
    std::string text;
    for (std::size_t rank = 0; rank < all[i].size(); ++rank) {
      const auto& [p, constituents] = all[i][rank];
      for (const std::size_t place : {number, i, rank}) append(text, place, ',');
      for (const double x : {p.px, p.py, p.pz, p.e}) append(text, x, ',');
      for (const std::size_t index : constituents) append(text, index, ' ');
      text.back() = '\n';
    }
    file.write(text);
  }
}

template <class Distance>
int run_with(const events_settings& settings) {
  const event_clusterer finder{Distance{}, settings.jets, exponential_weight{settings.rigidity}};
  const threads workers{settings.threads};
  record_reader reader(settings.file, content::events, {workers});
  std::optional<output_file> per_jet;
  if (!settings.per_jet.empty()) {
    per_jet.emplace(settings.per_jet).write("event,interpretation,jet,px,py,pz,E,constituents\n");
  }
  std::string text =
      "event,particles,cut_weight,cut_weight_error,jets_mean,jets_rms,leading_pt_mean,"
      "leading_pt_rms,left_out\n";
  const auto work = [&](const batch& events) {
    events.sample(finder, settings.options, workers,
                  [&](std::size_t number, const event_ensemble& all) {
                    append_event(text, number, all, settings.min_jets);
                    if (per_jet) write_jets(*per_jet, number, all);
                  });
    print(std::exchange(text, {}));
  };
  // An interpretation takes the memory of about a hundred trees.
  const int status =
      each_batch(reader, {100 * settings.options.trees, workers.concurrency()}, work);
  if (per_jet && status == 0) per_jet->finish();
  return status;
}

}  // namespace

int run(const events_settings& settings) {
  if (settings.algorithm == "kt") return run_with<kt>(settings);
  if (settings.algorithm == "ca") return run_with<cambridge_aachen>(settings);
  return run_with<anti_kt>(settings);
}

}  // namespace stochjet::cli
