#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stochjet/cluster/detail/beam.hpp>
#include <stochjet/cluster/detail/kernel.hpp>
#include <stochjet/cluster/detail/prepared_jet.hpp>
#include <stochjet/cluster/detail/replay.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <stochjet/simd/dispatch.hpp>
#include <stochjet/simd/workspace.hpp>

namespace stochjet::detail {

template <class Algorithm>
prepared_jet prepare(const Algorithm& algorithm, std::span<const four_momentum> momenta,
                     const sample_options& options) {
  prepared_jet jet{find_leaves(momenta)};
  check_size(jet.leaves.size(), momenta.size(), algorithm.profile.method == sampling::all_pairs,
             options);
  jet.id = options.jet_id ? *options.jet_id : hash_of(jet.leaves);
  if constexpr (has_beam<typename Algorithm::distance_type>) add_beam(jet);
  const bool classical = algorithm.profile.method == sampling::classical;
  jet.certain = jet.leaves.size() <= 2 || classical;
  if (jet.leaves.size() > 1) {
    // The classical tree is in double, and checks all pairs as it starts.
    const distance_survey found = survey_or_refuse(jet, algorithm, !classical);
    jet.scale = found.scale;
    jet.fits_float = found.fits_float;
    jet.from.rests = found.rests;
  }
  return jet;
}

/// Runs the kernel on one jet, in the widest lanes that suit it.
template <class Algorithm>
class grower {
 public:
  /// Takes a tree's place in the run, and its moves, which last until it returns.
  using receiver = std::function<void(std::size_t, const grown&)>;

  grower(const Algorithm& algorithm, const prepared_jet& jet, const sample_options& options)
      : algorithm_(algorithm), jet_(jet), options_(options) {}

  /// Grows the trees numbered from `first`, in order, unless they are grown `ahead`.
  void grow(std::uint64_t first, std::size_t count, const receiver& receive,
            grown_ahead ahead = {});

 private:
  stream_key key(std::uint64_t number) const { return {options_.seed, jet_.id, number}; }

  template <int Width>
  void grow_in_lanes(std::uint64_t first, std::size_t trees, const receiver& receive) {
    workspace memory;
    kernel<floats<Width>, Algorithm> lanes(memory, algorithm_, jet_.view());
    for (std::size_t done = 0; done < trees; done += Width) {
      const int count = static_cast<int>(std::min<std::size_t>(Width, trees - done));
      const auto offset = [done](int lane) { return done + static_cast<std::size_t>(lane); };
      // Spare lanes repeat the last tree, so that policies see no tree that was not asked for.
      for (int lane = 0; lane < Width; ++lane) {
        lanes.assign(lane, key(first + offset(std::min(lane, count - 1))));
      }
      lanes.grow();
      for (int lane = 0; lane < count; ++lane) {
        receive(offset(lane), lanes.is_sound(lane) ? finish(lanes.moves(lane))
                                                   : grow_in_double(first + offset(lane)));
      }
    }
  }

  kernel<one_double, Algorithm>& double_kernel() {
    if (!in_double_) in_double_.emplace(memory_, algorithm_, jet_.view());
    return *in_double_;
  }

  grown grow_in_double(std::uint64_t number) {
    if (jet_.leaves.empty()) return finish({});
    auto& one = double_kernel();
    one.assign(0, key(number));
    try {
      one.grow();
    } catch (const policy_error&) {
      // If the fault is between two particles, this names them.
      if (jet_.certain) survey_or_refuse(jet_, algorithm_, /*all_pairs=*/true);
      throw;
    }
    return finish(one.moves(0));
  }

  grown finish(const move_list& moves) {
    if (!options_.log_probability) return {moves, std::nullopt};
    return {moves, jet_.certain ? 0 : double_kernel().log_probability(moves)};
  }

  const Algorithm& algorithm_;
  const prepared_jet& jet_;
  const sample_options& options_;
  workspace memory_;
  std::optional<kernel<one_double, Algorithm>> in_double_;
};

// It is not inline, so that a program can compile a kernel once, with `extern template`.
template <class Algorithm>
void grower<Algorithm>::grow(std::uint64_t first, std::size_t count, const receiver& receive,
                             grown_ahead ahead) {
  if (ahead.codes != nullptr) {
    for (std::size_t i = 0; i < count; ++i) {
      const move_list moves = ahead.moves(i, jet_.leaves.size() - 1);
      receive(i, moves.code(0) == grown_ahead::unsound ? grow_in_double(first + i) : finish(moves));
    }
    return;
  }
  if constexpr (lane_distance<typename Algorithm::distance_type>) {
    if (jet_.runs_in_lanes()) {
      const int useful = count <= 8 ? 8 : 16;
      with_widest(std::min(useful, options_.max_simd_width),
                  [&](auto width) { grow_in_lanes<width()>(first, count, receive); });
      return;
    }
  }
  for (std::size_t i = 0; i < count; ++i) receive(i, grow_in_double(first + i));
}

/// Fills `items` with what `make` gives for the trees numbered from `first`.
template <class Algorithm, class Item, class Make>
void grow_into(std::span<Item> items, std::uint64_t first, const Algorithm& algorithm,
               const prepared_jet& jet, const sample_options& options, grown_ahead ahead,
               const Make& make) {
  grower(algorithm, jet, options)
      .grow(
          first, jet.certain ? 1 : items.size(),
          [&](std::size_t i, const grown& raw) { items[i] = make(raw); }, ahead);
  if (jet.certain) std::fill(items.begin() + 1, items.end(), items.front());
}

}  // namespace stochjet::detail
