#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/cluster/detail/kernel.hpp>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/replay.hpp>
#include <stochjet/cluster/detail/survey.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <stochjet/simd/workspace.hpp>
#include <stochjet/statistics/summary.hpp>
#include <vector>

// What runs on a device. Each job is called with the number of a thread, and its pointers are to
// the device's memory.

namespace stochjet::detail {

struct device_jet {
  jet_view view{};
  std::uint64_t id = 0;
  bool runs = false;  ///< Whether the device grows its trees.
};

/// Up to a warp of one jet's trees.
struct tree_task {
  std::size_t jet = 0;
  std::size_t size = 0;  ///< At least the jet's number of leaves.
  std::uint64_t first_tree = 0;
  std::size_t count = 0;
  std::size_t output = 0;  ///< Where its results start.
};

struct jet_task {
  std::size_t first = 0;  ///< Its place among all the particles.
  std::size_t size = 0;
  std::uint64_t id = 0;
  bool has_id = false;
};

/// Prepares a jet in each thread. One that needs an error, double precision, or a rare step such as
/// merging coincident particles, is left to the host.
template <class Algorithm>
struct prepare_job {
  using task = jet_task;
  static constexpr std::size_t threads_per_task = 1;

  Algorithm algorithm;
  const four_momentum* momenta = nullptr;
  leaf* leaves = nullptr;
  device_jet* jets = nullptr;
  const task* tasks = nullptr;
  std::size_t first_task = 0;
  std::byte* scratch = nullptr;
  std::size_t bytes_per_task = 0;

  std::size_t bytes_for(std::size_t size) const {
    shared_block counter(nullptr, 1, 0);
    const std::vector<leaf> blank(size);
    const surveyor<typename Algorithm::distance_type> tables(counter, algorithm.distance, blank,
                                                             {});
    return 2 * counter.bytes_taken();
  }

  STOCHJET_HOST_DEVICE void operator()(std::size_t thread) const {
    const jet_task& mine = tasks[first_task + thread];
    device_jet& jet = jets[first_task + thread];
    jet.runs = false;
    const std::span<leaf> found =
        sorted_leaves({momenta + mine.first, mine.size}, leaves + mine.first);
    if (found.size() <= 2 || any_coincide(found)) return;
    frame from = frame_at_hardest(found);
    if (from.wraps) return;
    count_from(from, found);

    shared_block memory(scratch + thread * bytes_per_task, 1, 0);
    const distance_survey seen =
        survey_distances(memory, algorithm.distance, found, from, algorithm.profile.steepness);
    from.rests = seen.rests;
    jet = {{found, from, coordinates_of(total_of(found)), seen.scale},
           mine.has_id ? mine.id : hash_of(found),
           seen.fits_float};
  }

  /// None, if a particle must be refused.
  static STOCHJET_HOST_DEVICE std::span<leaf> sorted_leaves(std::span<const four_momentum> given,
                                                            leaf* const first) {
    const double hardest = hardest_pt(given);
    leaf* end = first;
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (!is_in_range(given[i]) || !has_its_energy(given[i], hardest)) return {};
      if (role_of(given[i], hardest) == role::takes_part) *end++ = leaf_of(on_shell(given[i]), i);
    }
    // `std::sort` recurses.
    std::make_heap(first, end, is_harder{});
    std::sort_heap(first, end, is_harder{});
    return {first, end};
  }
};

/// Grows a tree in each thread, with the kernel of one lane. It gives each tree's moves or its
/// mass.
template <class Algorithm>
struct grow_job {
  using task = tree_task;
  static constexpr std::size_t threads_per_task = grown_ahead::warp;

  Algorithm algorithm;
  std::uint64_t seed = 0;
  const device_jet* jets = nullptr;
  std::int32_t* codes = nullptr;  ///< Laid out as `grown_ahead` reads them.
  double* masses = nullptr;       ///< NaN for a tree that needs double.
  const task* tasks = nullptr;
  std::size_t first_task = 0;
  std::byte* scratch = nullptr;
  std::size_t bytes_per_task = 0;

  std::size_t bytes_for(std::size_t size) const {
    shared_block counter(nullptr, grown_ahead::warp, 0);
    const std::vector<leaf> blank(size);
    const kernel<floats<1>, Algorithm> tables(counter, algorithm, {blank, {}, {}, 1});
    counter.take<double>(size + 1);
    return counter.bytes_taken();
  }

  STOCHJET_HOST_DEVICE void operator()(std::size_t thread) const {
    const tree_task& mine = tasks[first_task + thread / threads_per_task];
    const std::size_t lane = thread % threads_per_task;
    const device_jet& jet = jets[mine.jet];
    if (lane >= mine.count || !jet.runs) return;

    shared_block memory(scratch + thread / threads_per_task * bytes_per_task, grown_ahead::warp,
                        static_cast<int>(lane));
    kernel<floats<1>, Algorithm> one(memory, algorithm, jet.view);
    one.assign(0, {seed, jet.id, mine.first_tree + lane});
    one.run();

    const move_list moves = one.moves(0);
    if (masses != nullptr) {
      const table<double> survives(memory, jet.view.leaves.size() + 1);
      masses[mine.output + lane] = one.is_sound(0)
                                       ? surviving_momentum(jet.view.leaves, moves, survives).mass()
                                       : not_a_number;
      return;
    }
    std::int32_t* out = codes + mine.output + lane;
    for (int step = 0; step + 1 < static_cast<int>(jet.view.leaves.size()); ++step) {
      *out = one.is_sound(0) ? moves.code(step) : grown_ahead::unsound;
      out += grown_ahead::warp;
    }
  }
};

/// Reduces a jet's masses in each thread. The mean is NaN for a jet that is left to the host.
struct summary_job {
  const device_jet* jets = nullptr;
  const double* masses = nullptr;
  std::size_t trees = 0;
  summary* summaries = nullptr;

  STOCHJET_HOST_DEVICE void operator()(std::size_t jet) const {
    summaries[jet] = jets[jet].runs ? summarise({masses + jet * trees, trees})
                                    : summary{{not_a_number, 0}, {}, {}};
  }
};

}  // namespace stochjet::detail
