#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/cluster/detail/grow.hpp>
#include <stochjet/cluster/detail/history.hpp>
#include <stochjet/cluster/detail/read_jet.hpp>
#include <stochjet/cluster/detail/replay.hpp>
#include <stochjet/cluster/interpretation.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// Turns the kernel's moves into the jets that are hard enough.
class interpreter {
 public:
  interpreter(const jet_leaves& event, double min_pt)
      : event_(event), min_pt_(min_pt), replay_(event) {}

  interpretation make(const grown& raw) {
    replay_.retell(raw.moves, history_);
    members_.trace(event_, history_);
    std::vector<found_jet> jets;
    place_.assign(history_.roots.size(), membership::discarded);
    for (const std::size_t i : event_.taking_part) {
      const std::uint32_t root = members_.root_of(i);
      if (root == membership::discarded || members_.momenta()[root].pt2() < min_pt_ * min_pt_) {
        continue;
      }
      if (place_[root] == membership::discarded) {
        place_[root] = static_cast<std::uint32_t>(jets.size());
        jets.push_back({members_.momenta()[root], {}});
      }
      jets[place_[root]].constituents.push_back(i);
    }
    std::sort(jets.begin(), jets.end(), [](const found_jet& a, const found_jet& b) {
      return a.momentum.pt2() > b.momentum.pt2();
    });
    return {std::move(jets), raw.log_probability};
  }

 private:
  const jet_leaves& event_;
  double min_pt_;
  replay replay_;
  history history_;
  membership members_;
  std::vector<std::uint32_t> place_;  ///< Of each root among the jets.
};

/// How a prepared event becomes an `event_ensemble`.
template <class Algorithm>
struct event_recipe {
  using item = interpretation;
  using result = event_ensemble;
  static constexpr input_kind input{"event", "particles", max_clustered_particles};

  Algorithm algorithm;
  jet_definition jets;

  void check() const { jets.check(); }

  static void check(const sample_options& options) {
    if (options.steps || options.nodes || !options.observables.empty() || options.until) {
      throw option_error("steps, nodes, observables and until are for jets, not for whole events");
    }
  }

  static void check(const prepared_jet& event, const sample_options& options) {
    check_recorded(event.input_size, options.trees, max_recorded_steps);
  }

  void grow(const prepared_jet& event, const sample_options& options, std::uint64_t first,
            std::span<interpretation> made, grown_ahead ahead = {}) const {
    interpreter maker(event, jets.min_pt);
    grow_into(made, first, algorithm, event, options, ahead,
              [&maker](const grown& raw) { return maker.make(raw); });
  }

  event_ensemble sample(const prepared_jet& event, const sample_options& options) const {
    std::vector<interpretation> made(options.trees);
    grow(event, options, options.first_tree, made);
    return draws_of<event_ensemble>(event, std::move(made));
  }
};

}  // namespace stochjet::detail
