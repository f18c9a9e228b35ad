#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stochjet/cluster/detail/history.hpp>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/table.hpp>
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

  static move unpack(std::int32_t code) {
    return {code >> (row_bits + 1), (code >> 1) & ((1 << row_bits) - 1), (code & 1) != 0};
  }
};

/// The moves of one lane.
struct move_list {
  const void* codes;
  int width;
  int lane;

  std::int32_t code(int step) const {
    const std::size_t position = static_cast<unsigned>(step * width + lane);
    return load_at<std::int32_t>(codes, position * sizeof(std::int32_t));
  }

  move operator[](int step) const { return move::unpack(code(step)); }
};

/// What the kernel gives of one tree.
struct grown {
  move_list moves;
  std::optional<double> log_probability;
};

class replay {
 public:
  explicit replay(const jet_leaves& jet) : jet_(jet), survives_(jet.leaves.size() + 1) {}

  /// The survivors are added in one order, so trees that keep the same ones agree in every bit.
  four_momentum momentum(const move_list& moves) {
    const int size = static_cast<int>(jet_.leaves.size());
    double* const survives = survives_.data();
    survives[0] = 1;
    for (int last = 1; last < size; ++last) {
      const move made = moves[size - 1 - last];
      survives[last] = survives[made.dropped];
      survives[made.dropped] = survives[made.kept] * static_cast<double>(!made.pruned);
    }
    four_momentum sum;
    const double* weight = survives;
    for (const leaf& each : jet_.leaves) sum += *weight++ * each.momentum;
    return sum;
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
  std::vector<double> survives_;
  std::vector<std::size_t> nodes_;
};

}  // namespace stochjet::detail
