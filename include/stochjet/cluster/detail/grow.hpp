#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <stochjet/cluster/detail/kernel.hpp>
#include <stochjet/cluster/detail/prepared_jet.hpp>
#include <stochjet/cluster/detail/replay.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/dispatch.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

template <class Algorithm>
prepared_jet prepare(const Algorithm& algorithm, std::span<const four_momentum> momenta,
                     const sample_options& options) {
  prepared_jet jet{find_leaves(momenta)};
  check_size(jet.leaves.size(), momenta.size(), algorithm.profile.method == sampling::all_pairs,
             options);
  jet.id = options.jet_id ? *options.jet_id : hash_of(jet);
  if (jet.leaves.size() > 1) survey_distances(jet, algorithm.distance, algorithm.profile.steepness);
  return jet;
}

inline ensemble ensemble_of(const prepared_jet& jet, std::vector<tree> trees) {
  return {std::move(trees), jet.id, jet.taking_part.size(), jet.left_out};
}

/// Grows a run of one jet's trees, in the widest lanes that suit it.
template <class Algorithm>
class grower {
 public:
  grower(const Algorithm& algorithm, const prepared_jet& jet, const sample_options& options)
      : algorithm_(algorithm), jet_(jet), options_(options), replay_(jet) {}

  /// Fills `trees` with the trees numbered from `first`.
  void grow(std::uint64_t first, std::span<tree> trees) {
    if (jet_.leaves.size() <= 2 || algorithm_.profile.method == sampling::classical) {
      std::fill(trees.begin(), trees.end(),
                jet_.leaves.empty() ? finish({}) : grow_in_double(first));
      return;
    }
    if constexpr (lane_distance<typename Algorithm::distance_type>) {
      if (jet_.fits_float) {
        const int useful = trees.size() == 1 ? 1 : trees.size() <= 8 ? 8 : 16;
        with_widest(std::min(useful, options_.max_simd_width),
                    [&](auto width) { grow_in_lanes<width()>(first, trees); });
        return;
      }
    }
    for (tree& each : trees) each = grow_in_double(first++);
  }

 private:
  stream_key key(std::uint64_t number) const { return {options_.seed, jet_.id, number}; }

  template <int Width>
  void grow_in_lanes(std::uint64_t first, std::span<tree> trees) {
    kernel<floats<Width>, Algorithm> lanes(algorithm_, jet_);
    for (std::size_t done = 0; done < trees.size(); done += Width) {
      const int count = static_cast<int>(std::min<std::size_t>(Width, trees.size() - done));
      const auto offset = [done](int lane) { return done + static_cast<std::size_t>(lane); };
      // Spare lanes repeat the last tree, so that policies see no tree that was not asked for.
      for (int lane = 0; lane < Width; ++lane) {
        lanes.assign(lane, key(first + offset(std::min(lane, count - 1))));
      }
      lanes.grow();
      for (int lane = 0; lane < count; ++lane) {
        trees[offset(lane)] =
            lanes.is_sound(lane) ? finish(lanes.moves(lane)) : grow_in_double(first + offset(lane));
      }
    }
  }

  kernel<one_double, Algorithm>& double_kernel() {
    if (!in_double_) in_double_.emplace(algorithm_, jet_);
    return *in_double_;
  }

  tree grow_in_double(std::uint64_t number) {
    auto& one = double_kernel();
    one.assign(0, key(number));
    one.grow();
    return finish(one.moves(0));
  }

  tree finish(const move_list& moves) {
    const four_momentum momentum = jet_.leaves.empty() ? four_momentum{} : replay_.momentum(moves);
    if (!options_.steps && !options_.constituents && !options_.log_probability) {
      return tree(momentum);
    }
    return {momentum, details_of(moves)};
  }

  std::shared_ptr<const tree_details> details_of(const move_list& moves) {
    auto details = std::make_shared<tree_details>();
    if (options_.steps || options_.constituents) {
      std::vector<step> steps = replay_.steps(moves);
      if (options_.constituents) list_constituents(jet_, steps, *details);
      if (options_.steps) details->steps = std::move(steps);
    }
    if (options_.log_probability) details->log_probability = double_kernel().log_probability(moves);
    return details;
  }

  const Algorithm& algorithm_;
  const prepared_jet& jet_;
  const sample_options& options_;
  replay replay_;
  std::optional<kernel<one_double, Algorithm>> in_double_;
};

}  // namespace stochjet::detail
