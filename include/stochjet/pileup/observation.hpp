#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stochjet/pileup/design.hpp>
#include <stochjet/pileup/detail/census.hpp>
#include <stochjet/pileup/detail/event.hpp>
#include <stochjet/pileup/detail/features.hpp>
#include <stochjet/simd/dispatch.hpp>

namespace stochjet {

/// What the components of the pileup mixture see of a particle, or of one particle in each lane.
template <number Real>
struct basic_observation {
  region where;
  std::span<const Real> features;  ///< In the order of the region's `feature_list`.
};

using pileup_observation = basic_observation<float>;

namespace detail {

/// Checks an event, and passes the features of its particles of unknown origin to
/// `take(region, indices, features in lanes)`, after `take.start(event, level)`. With no pileup
/// there is nothing to judge, and it stops before the features.
template <int Width, class Take>
struct survey {
  event_columns& event;
  const pileup_design& design;
  Take& take;
  census counts = {};

  STOCHJET_HOST_LAYER void run() {
    event.to_polar<Width>();
    counts = census::of<Width>(event, design);
    counts.check(design);
    const auto level = static_cast<float>(counts.pileup_estimate() / design.even_tracks);
    take.template start<Width>(event, level);
    if (level > 0) feature_maker<Width>(event, design, level).for_each_block(take);
  }
};

template <class Take>
census run_survey(event_columns& event, const pileup_design& design, Take& take,
                  int max_simd_width) {
  census counts;
  with_widest(max_simd_width, [&](auto width) {
    survey<width(), Take> job{event, design, take};
    target<width()>::run(job);
    counts = job.counts;
  });
  return counts;
}

/// Calls `visit(lane, observation)` for the first `count` lanes.
template <int Width, class Visit>
STOCHJET_OUTLINE void for_each_lane(region where, std::size_t count,
                                    std::span<const floats<Width>> features, Visit& visit) {
  std::array<float, max_features> row{};
  for (std::size_t lane = 0; lane < count; ++lane) {
    for (std::size_t k = 0; k < features.size(); ++k) row[k] = features[k][static_cast<int>(lane)];
    visit(lane, pileup_observation{where, {row.data(), features.size()}});
  }
}

/// Hands each particle to `visit(index, observation)`.
struct one_by_one {
  std::function<void(std::size_t, const pileup_observation&)> visit;
  float level = 0;

  template <int Width>
  void start(const event_columns& /*event*/, float event_level) {
    level = event_level;
  }

  template <int Width>
  STOCHJET_HOST_LAYER void operator()(region where, std::span<const std::uint32_t> indices,
                                      std::span<const floats<Width>> features) {
    auto each = [&](std::size_t lane, const pileup_observation& x) { visit(indices[lane], x); };
    for_each_lane(where, indices.size(), features, each);
  }
};

}  // namespace detail

/// Calls `visit(index, observation)` for each particle that the filter would judge, to build your
/// own component PDFs from. An event with no pileup tracks has none.
template <class Range, class Tag, std::invocable<std::size_t, const pileup_observation&> Visit,
          class Projection = std::identity>
  requires tagged_range<Range, Tag, Projection>
void observe(const pileup_design& design, Range&& particles, Tag tag, Visit visit,
             Projection projection = {}) {
  design.check();
  auto event =
      detail::read_event(particles, tag, projection, design.gev, detail::own_features(design));
  detail::one_by_one take{std::ref(visit)};
  detail::run_survey(event, design, take, detail::widest);
}

}  // namespace stochjet
