#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/dispatch.hpp>
#include <stochjet/statistics/stopping_rule.hpp>
#include <vector>

namespace stochjet {

inline constexpr std::size_t max_constituents = 20'000;
/// For a whole event.
inline constexpr std::size_t max_clustered_particles = 32'000;
/// The limit for a weight with no bound and for log probabilities, which cost O(N³) a tree.
inline constexpr std::size_t max_constituents_cubic = 2'000;
/// For one jet in one call; `first_tree` continues past it.
inline constexpr std::size_t max_trees = 10'000'000;
/// The limit on trees × constituents when steps or constituents are recorded.
inline constexpr std::size_t max_recorded_steps = 200'000'000;
/// The same when nodes are.
inline constexpr std::size_t max_recorded_nodes = 50'000'000;

/// What counts as a jet of an event.
struct jet_definition {
  double radius = 0.4;
  double min_pt = 0;  ///< Softer jets are found too, and left out of the result.

  void check() const {
    detail::check_within("radius", radius, 1e-4, 1e4);
    detail::check_within("min_pt", min_pt, 0, 1e100);
  }
};

struct sample_options {
  std::size_t trees = 256;  ///< With `until`, the most.
  std::uint64_t seed = 0;
  /// Keys the jet's random streams. The default is a hash of its momenta.
  std::optional<std::uint64_t> jet_id = std::nullopt;
  /// In a batch, one id for each jet, in place of the hashes.
  std::span<const std::uint64_t> jet_ids = {};
  /// The number of the first tree, for splitting one jet's trees between calls.
  std::uint64_t first_tree = 0;

  bool steps = false;            ///< Record `tree::steps()`.
  bool constituents = false;     ///< Record `tree::kept()` and `tree::pruned()`.
  bool log_probability = false;  ///< Record `tree::log_probability()`.
  bool nodes = false;            ///< Record `tree::root()`.
  /// Evaluated on each tree as it is grown, for `ensemble::values`, on the batch's threads.
  std::vector<observable> observables = {};
  /// Stops when the volatility of the mass is known well enough.
  stopping_rule until = {};

  /// Keeps the kernel to this many lanes. It changes the speed, and no result.
  int max_simd_width = 16;
};

namespace detail {

inline void check_options(const sample_options& options, bool batch) {
  if (options.trees < 1 || options.trees > max_trees) {
    throw option_error(message("trees = ", options.trees, " is not in [1, ", max_trees, "]"));
  }
  check_simd_width(options.max_simd_width);
  options.until.check();
  for (std::size_t k = 0; k < options.observables.size(); ++k) {
    if (!options.observables[k]) throw option_error(message("observable ", k, " is empty"));
  }
  if (batch && options.jet_id) {
    throw option_error("jet_id would give every jet of a batch one stream; use jet_ids");
  }
  if (!batch && !options.jet_ids.empty()) {
    throw option_error("jet_ids is for a batch; use jet_id for one jet");
  }
}

inline void check_recorded(std::size_t input_size, std::size_t trees, std::size_t limit) {
  if (input_size * trees <= limit) return;
  throw input_error(message(trees, " trees of ", input_size,
                            " constituents are above the limit of ", limit,
                            " recorded steps; split them with first_tree"));
}

inline void check_size(std::size_t leaves, std::size_t input_size, bool unbounded_weight,
                       const sample_options& options) {
  if (leaves > max_constituents_cubic && (unbounded_weight || options.log_probability)) {
    throw input_error(
        message(leaves, " constituents are above the limit of ", max_constituents_cubic, " for ",
                unbounded_weight ? "a weight that does not fall" : "log probabilities"));
  }
  if (options.nodes) check_recorded(input_size, options.trees, max_recorded_nodes);
  if (options.steps || options.constituents) {
    check_recorded(input_size, options.trees, max_recorded_steps);
  }
}

}  // namespace detail
}  // namespace stochjet
