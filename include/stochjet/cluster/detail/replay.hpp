#pragma once

#include <cstddef>
#include <cstdint>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <stochjet/simd/table.hpp>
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

  move operator[](int step) const {
    const std::size_t position = static_cast<unsigned>(step * width + lane);
    return move::unpack(load_at<std::int32_t>(codes, position * sizeof(std::int32_t)));
  }
};

class replay {
 public:
  explicit replay(const jet_leaves& jet) : jet_(jet), survives_(jet.leaves.size()) {}

  /// The survivors are added in one order, so trees that keep the same ones agree in every bit.
  four_momentum momentum(const move_list& moves) {
    const int size = static_cast<int>(jet_.leaves.size());
    double* const survives = &survives_[0];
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

  std::vector<step> steps(const move_list& moves) const {
    const int size = static_cast<int>(jet_.leaves.size());
    table<std::size_t> node(jet_.leaves.size());
    for (int k = 0; k < size; ++k) node[k] = jet_.leaves[static_cast<std::size_t>(k)].node;
    std::vector<step> steps;
    steps.reserve(jet_.taking_part.size());
    steps.assign(jet_.coincident_steps.begin(), jet_.coincident_steps.end());
    for (int last = size - 1; last > 0; --last) {
      const move made = moves[size - 1 - last];
      steps.push_back({node[made.kept], node[made.dropped], made.pruned});
      node[made.kept] = jet_.input_size + steps.size() - 1;
      node[made.dropped] = node[last];
    }
    return steps;
  }

 private:
  const jet_leaves& jet_;
  table<double> survives_;
};

/// Sorts the constituents by whether a vetoed step lies between them and the root.
inline void list_constituents(const jet_leaves& jet, const std::vector<step>& steps,
                              tree_details& details) {
  std::vector<bool> lost(jet.input_size + steps.size());
  for (std::size_t k = steps.size(); k-- > 0;) {
    const bool parent_lost = lost[jet.input_size + k];
    lost[steps[k].harder] = parent_lost;
    lost[steps[k].softer] = parent_lost || steps[k].pruned;
  }
  auto& kept = details.kept.emplace();
  auto& pruned = details.pruned.emplace();
  for (const std::size_t i : jet.taking_part) (lost[i] ? pruned : kept).push_back(i);
}

}  // namespace stochjet::detail
