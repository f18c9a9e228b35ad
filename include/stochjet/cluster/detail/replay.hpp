#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stochjet/cluster/detail/history.hpp>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/table.hpp>
#include <stochjet/simd/workspace.hpp>
#include <utility>
#include <vector>

// The kernel only decides what merges. Results come from replaying its decisions in double.

namespace stochjet::detail {

/// One step in the kernel's terms: the survivor takes row `kept`, and the last row then moves to
/// `dropped`.
struct move {
  static constexpr int row_bits = 15;

  int kept = 0;
  int dropped = 0;
  bool pruned = false;

  template <class Index, class Mask>
  static STOCHJET_LAYER Index pack(const Index& kept, const Index& dropped, const Mask& pruned) {
    return count_if(pruned, (kept << (row_bits + 1)) | (dropped << 1));
  }

  static STOCHJET_HOST_DEVICE move unpack(std::int32_t code) {
    return {code >> (row_bits + 1), (code >> 1) & ((1 << row_bits) - 1), (code & 1) != 0};
  }
};

/// The moves of one lane.
struct move_list {
  const std::int32_t* codes;
  int width;
  int lane;

  STOCHJET_HOST_DEVICE std::int32_t code(int step) const { return codes[step * width + lane]; }
  STOCHJET_HOST_DEVICE move operator[](int step) const { return move::unpack(code(step)); }
};

/// The moves of consecutive trees that a device has grown, if any.
struct grown_ahead {
  static constexpr int warp = 32;
  static constexpr std::int32_t unsound = -1;  ///< Each code of a tree that needs double.

  const std::int32_t* codes = nullptr;

  move_list moves(std::size_t tree, std::size_t steps) const {
    return {codes + tree / warp * warp * steps, warp, static_cast<int>(tree % warp)};
  }
};

/// What the kernel gives of one tree.
struct grown {
  move_list moves;
  std::optional<double> log_probability;
};

/// The survivors are added in one order, so trees that keep the same ones agree in every bit.
/// The table has a row more than there are leaves.
STOCHJET_HOST_DEVICE inline four_momentum surviving_momentum(std::span<const leaf> leaves,
                                                             const move_list& moves,
                                                             table<double> survives) {
  const int size = static_cast<int>(leaves.size());
  survives[0] = 1;
  for (int last = 1; last < size; ++last) {
    const move made = moves[size - 1 - last];
    survives[last] = survives[made.dropped];
    survives[made.dropped] = survives[made.kept] * static_cast<double>(!made.pruned);
  }
  four_momentum sum;
  int k = 0;
  for (const leaf& each : leaves) sum += survives[k++] * each.momentum;
  return sum;
}

class replay {
 public:
  explicit replay(const jet_leaves& jet) : jet_(jet), survives_(memory_, jet.leaves.size() + 1) {}

  four_momentum momentum(const move_list& moves) {
    return surviving_momentum(jet_.leaves, moves, survives_);
  }

  void retell(const move_list& moves, history& made) {
    const int size = static_cast<int>(jet_.leaves.size());
    nodes_.resize(jet_.leaves.size());
    std::size_t* const in_row = nodes_.data();
    for (int k = 0; k < size; ++k) in_row[k] = jet_.leaves[static_cast<std::size_t>(k)].node;
    made.steps.assign(jet_.coincident_steps.begin(), jet_.coincident_steps.end());
    made.roots.clear();
    for (int last = size - 1; last > 0; --last) {
      const auto [kept, dropped, pruned] = moves[size - 1 - last];
      if (jet_.has_beam && kept == 0) {
        made.roots.push_back(in_row[dropped]);
      } else {
        step& next = made.steps.emplace_back();
        next.harder = std::exchange(in_row[kept], jet_.input_size + made.steps.size() - 1);
        next.softer = in_row[dropped];
        next.pruned = pruned;
      }
      in_row[dropped] = in_row[last];
    }
    if (size > 0 && !jet_.has_beam) made.roots.push_back(in_row[0]);
  }

 private:
  const jet_leaves& jet_;
  workspace memory_;
  table<double> survives_;
  std::vector<std::size_t> nodes_;
};

}  // namespace stochjet::detail
