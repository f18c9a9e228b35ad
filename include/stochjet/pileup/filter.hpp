#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stochjet/mixture/component_pdf.hpp>
#include <stochjet/pileup/model.hpp>
#include <stochjet/pileup/observation.hpp>
#include <stochjet/pileup/particle_level_pythia.hpp>
#include <stochjet/pileup/weights.hpp>
#include <utility>
#include <vector>

namespace stochjet {

struct filter_options {
  /// Keeps the filter to this many lanes. It changes the speed, and no result.
  int max_simd_width = 16;
};

namespace detail {

template <class Pdf>
inline constexpr bool runs_in_lanes =
    std::same_as<Pdf, learned_density> || std::same_as<Pdf, unit_density>;

/// Writes each particle's posterior probability of the signal component, s / (s + ν b).
template <class Signal, class Pileup>
struct weigher {
  const Signal& signal;
  const Pileup& pileup;
  const pileup_design& design;
  std::span<float> weights;
  float level = 0;

  template <int Width>
  STOCHJET_HOST_LAYER void start(const event_columns& event, float event_level) {
    level = event_level;
    const floats<Width> soft = posterior<Width>(design.soft_odds, 1);
    for (std::size_t i = 0; i < event.size; i += Width) {
      const auto tag = load<Width>(&event.tags[i]);
      const auto pt = load<Width>(&event.pt[i]);
      const auto is_soft = event_columns::is(tag, origin::unknown) && pt > 0 && pt < design.soft_pt;
      store(&weights[i],
            select(event_columns::is(tag, origin::pileup), 0, select(is_soft, soft, 1)));
    }
  }

  template <int Width>
  STOCHJET_HOST_INLINE floats<Width> posterior(const floats<Width>& s,
                                               const floats<Width>& b) const {
    const floats<Width> weight = s / (s + level * b);
    return select(weight > design.least_weight, weight, 0);
  }

  template <int Width>
  STOCHJET_HOST_LAYER void operator()(region where, std::span<const std::uint32_t> indices,
                                      std::span<const floats<Width>> features) {
    std::array<float, Width> s{};
    std::array<float, Width> b{};
    if constexpr (runs_in_lanes<Signal> && runs_in_lanes<Pileup>) {
      const basic_observation<floats<Width>> x{where, features};
      store(s.data(), signal(x));
      store(b.data(), pileup(x));
    } else {
      auto each = [&](std::size_t lane, const pileup_observation& x) {
        const auto [scaled_b, scaled_s] = densities(indices[lane], x);
        s[lane] = scaled_s;
        b[lane] = scaled_b;
      };
      for_each_lane(where, indices.size(), features, each);
    }
    store(s.data(), posterior(load<Width>(s.data()), load<Width>(b.data())));
    for (std::size_t lane = 0; lane < indices.size(); ++lane) weights[indices[lane]] = s[lane];
  }

  /// As in the sampler, a particle that neither component explains gets the prior odds.
  std::array<float, 2> densities(std::size_t i, const pileup_observation& x) const {
    try {
      const std::array both{density(pileup, x), density(signal, x)};
      std::array<float, 2> scaled{1, 1};
      scale_densities(both, scaled);
      return scaled;
    } catch (const policy_error& problem) {
      throw policy_error(message("particle ", i, ": ", problem.what()));
    }
  }
};

}  // namespace detail

/// Gives each particle of an event its probability of coming from the leading vertex: the posterior
/// of a mixture of two components over local features, at odds that the pileup tracks set.
/// Any number of threads may share one.
template <component_pdf<pileup_observation> Signal = learned_density,
          component_pdf<pileup_observation> Pileup = unit_density>
class pileup_filter {
 public:
  explicit pileup_filter(const pileup_model& model = particle_level_pythia(),
                         filter_options options = {})
    requires std::same_as<Signal, learned_density>
      : pileup_filter(model.design, model.signal, {}, options) {}

  pileup_filter(pileup_design design, Signal signal, Pileup pileup, filter_options options = {})
      : design_(std::move(design)),
        signal_(std::move(signal)),
        pileup_(std::move(pileup)),
        options_(options) {
    design_.check();
    detail::check_simd_width(options.max_simd_width);
    if constexpr (std::same_as<Signal, learned_density>) signal_.check(design_);
    if constexpr (std::same_as<Pileup, learned_density>) pileup_.check(design_);
  }

  const pileup_design& design() const { return design_; }

  /// `tag` gives a particle's `particle_tag` or `origin`, and `projection` its four-vector.
  /// Throws `input_error` for an event that the model cannot judge.
  template <class Range, class Tag, class Projection = std::identity>
    requires tagged_range<Range, Tag, Projection>
  pileup_weights weigh(Range&& particles, Tag tag, Projection projection = {}) const {
    auto event =
        detail::read_event(particles, tag, projection, design_.gev, detail::own_features(design_));
    std::vector<float> weights(detail::padded(event.size));
    detail::weigher<Signal, Pileup> take{signal_, pileup_, design_, weights};
    const detail::census counts = detail::run_survey(event, design_, take, options_.max_simd_width);
    weights.resize(event.size);
    return {std::move(weights), std::move(event.pt), counts.pileup_tracks, counts.has_tracks()};
  }

 private:
  pileup_design design_;
  Signal signal_;
  Pileup pileup_;
  filter_options options_;
};

pileup_filter(const pileup_model&) -> pileup_filter<>;
pileup_filter(const pileup_model&, filter_options) -> pileup_filter<>;

}  // namespace stochjet
