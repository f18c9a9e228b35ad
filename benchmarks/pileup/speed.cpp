// The pileup filter beside PUPPI, from a user's particles to their weights.

#include <range/v3/range/conversion.hpp>
#include <stochjet/interop/range_v3.hpp>
#include "../harness.hpp"
#include "../samples.hpp"
#include "../stopwatch.hpp"
#include "puppi.hpp"

namespace bench {
namespace {

namespace sj = stochjet;
using sj::cli::tag_of;

/// About 700,000 particles in all, and at most 100 events.
std::vector<event> overlays(const std::string& name, std::size_t collisions) {
  std::vector<event> all;
  for (std::size_t size = 0; size < 700'000 && all.size() < 100; size += all.back().size()) {
    all.push_back(under_pileup(name, all.size(), collisions));
  }
  return all;
}

template <class Event, class Tag>
void race_puppi(benchmark::State& state, const std::vector<Event>& all, Tag tag,
                puppi_settings settings, const std::function<void(const Event&)>& ours) {
  // Each event is copied first, off the clock, since in real use it has just been read or built.
  Event fresh;
  const auto time_of = [&](const auto& work) {
    double seconds = 0;
    for (const Event& each : all) {
      fresh = each;
      const stopwatch watch;
      work(fresh);
      seconds += watch.seconds();
    }
    return seconds;
  };
  const auto peer = [&](const Event& each) {
    benchmark::DoNotOptimize(puppi(each, tag, settings).data());
  };
  const timings best =
      race_timed(state, [&] { return time_of(ours); }, [&] { return time_of(peer); });
  const auto count = static_cast<double>(all.size());
  state.counters["filter_us"] = 1e6 * best.ours / count;
  state.counters["puppi_us"] = 1e6 * best.peer / count;
  state.counters["of_puppi"] = best.ours / best.peer;
}

void weigh(benchmark::State& state, const std::string& sample, std::size_t collisions, int width) {
  const sj::pileup_filter filter(sj::particle_level_pythia(), {.max_simd_width = width});
  puppi_settings settings = collisions < 100 ? puppi_at_60 : puppi_at_140;
  settings.max_simd_width = width;
  race_puppi<event>(state, overlays(sample, collisions), tag_of, settings, [&](const event& each) {
    benchmark::DoNotOptimize(filter.weigh(each, tag_of).size());
  });
}

/// The vertex is in the user index, and the species is not given.
void pseudojets(benchmark::State& state, bool rescale) {
  std::vector<jet> all;
  for (const event& each : overlays("ttbar14", 140)) {
    jet& converted = all.emplace_back();
    for (const auto& p : each)
      converted.emplace_back(p.px, p.py, p.pz, p.e).set_user_index(p.vertex);
  }
  const auto tag = [](const fastjet::PseudoJet& p) { return sj::origin_of_vertex(p.user_index()); };
  const sj::pileup_filter filter;
  race_puppi<jet>(state, all, tag, puppi_at_140, [&](const jet& each) {
    const sj::pileup_weights weights = filter.weigh(each, tag);
    if (rescale)
      benchmark::DoNotOptimize(ranges::to_vector(sj::views::rescaled(each, weights)).data());
  });
}

}  // namespace

void add_pileup() {
  const auto add_weigh = [](const std::string& sample, std::size_t collisions, int width) {
    add(sj::detail::message("filter/", sample, "/collisions_", collisions, "/width_", width),
        [=](benchmark::State& state) { weigh(state, sample, collisions, width); });
  };
  for (const std::size_t collisions : {1U, 10U, 60U, 140U, 300U, 700U, 1400U}) {
    add_weigh("ttbar14", collisions, 16);
    add_weigh("ttbar14", collisions, 8);
  }
  add_weigh("ttbar14", 140, 1);
  add_weigh("dijet14", 140, 16);
  add("filter/pseudojets", [](benchmark::State& state) { pseudojets(state, false); });
  add("filter/pseudojets/and_view", [](benchmark::State& state) { pseudojets(state, true); });
}

}  // namespace bench
