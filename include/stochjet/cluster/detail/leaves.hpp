#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <span>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <stochjet/random/stream_key.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// A constituent, or several that coincide.
struct leaf {
  four_momentum momentum;
  coordinates<double> at{};
  std::size_t node = 0;  ///< Its number in a tree's steps.
};

/// What all the trees of a jet start from. Nothing but the node numbers depends on the order of the
/// input, or on the particles that were left out.
struct jet_leaves {
  std::vector<leaf> leaves;    ///< Hardest first.
  std::vector<leaf> unmerged;  ///< The constituents, where `leaves` is not just those.
  bool has_beam = false;       ///< Whether the first leaf is the beam.
  std::vector<step> coincident_steps;
  std::vector<std::size_t> taking_part;  ///< Indices into the user's range, ascending.
  std::size_t input_size = 0;
  left_out_counts left_out;
  four_momentum total;
  frame from;

  const std::vector<leaf>& particles() const { return unmerged.empty() ? leaves : unmerged; }
};

STOCHJET_HOST_DEVICE inline leaf leaf_of(const four_momentum& momentum, std::size_t node) {
  return {momentum, coordinates_of(momentum), node};
}

struct is_harder {
  constexpr bool operator()(const leaf& a, const leaf& b) const {
    if (a.at.pt != b.at.pt) return a.at.pt > b.at.pt;
    return std::tie(a.at.y, a.at.phi, a.momentum.e, a.node) <
           std::tie(b.at.y, b.at.phi, b.momentum.e, b.node);
  }
};

inline constexpr double coincidence = 1e-6;

STOCHJET_HOST_DEVICE inline bool coincide(const leaf& a, const leaf& b) {
  return std::abs(a.at.y - b.at.y) < coincidence &&
         delta_r2(particle<double>(a.at, {}), particle<double>(b.at, {})) <
             coincidence * coincidence;
}

STOCHJET_HOST_DEVICE inline bool any_coincide(std::span<const leaf> leaves) {
  for (std::size_t i = 1; i < leaves.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (coincide(leaves[i], leaves[j])) return true;
    }
  }
  return false;
}

/// For each leaf, the first leaf that a chain of coincidences leads to.
inline std::vector<std::size_t> coincident_groups(const std::vector<leaf>& leaves) {
  std::vector<std::size_t> first(leaves.size());
  std::iota(first.begin(), first.end(), 0);
  const auto root = [&first](std::size_t i) {
    while (first[i] != i) i = first[i] = first[first[i]];
    return i;
  };

  std::vector<std::pair<double, std::size_t>> by_rapidity;
  by_rapidity.reserve(leaves.size());
  for (std::size_t i = 0; i < leaves.size(); ++i) by_rapidity.emplace_back(leaves[i].at.y, i);
  std::sort(by_rapidity.begin(), by_rapidity.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  for (auto a = by_rapidity.begin(); a != by_rapidity.end(); ++a) {
    for (auto b = a + 1; b != by_rapidity.end() && b->first - a->first < coincidence; ++b) {
      if (!coincide(leaves[a->second], leaves[b->second])) continue;
      const std::size_t i = root(a->second);
      const std::size_t j = root(b->second);
      first[std::max(i, j)] = std::min(i, j);
    }
  }
  for (std::size_t i = 0; i < first.size(); ++i) first[i] = root(i);
  return first;
}

inline void merge_coincident(jet_leaves& jet) {
  const std::vector<std::size_t> first = coincident_groups(jet.leaves);
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == i) continue;
    if (jet.unmerged.empty()) jet.unmerged = jet.leaves;
    leaf& into = jet.leaves[first[i]];
    jet.coincident_steps.push_back({.harder = into.node, .softer = jet.leaves[i].node});
    into.node = jet.input_size + jet.coincident_steps.size() - 1;
    into.momentum += jet.leaves[i].momentum;
    into.at = coordinates_of(into.momentum);
  }
  if (jet.coincident_steps.empty()) return;
  std::size_t count = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (first[i] == i) jet.leaves[count++] = jet.leaves[i];
  }
  jet.leaves.resize(count);
  std::sort(jet.leaves.begin(), jet.leaves.end(), is_harder{});
}

/// The middle of the widest range of azimuth with no leaf in it.
inline double emptiest_azimuth(const std::vector<leaf>& leaves) {
  std::vector<double> angles;
  angles.reserve(leaves.size() + 1);
  for (const leaf& each : leaves) angles.push_back(each.at.phi);
  std::sort(angles.begin(), angles.end());
  angles.push_back(angles.front() + 2 * std::numbers::pi);
  std::size_t end = 1;
  for (std::size_t i = 2; i < angles.size(); ++i) {
    if (angles[i] - angles[i - 1] > angles[end] - angles[end - 1]) end = i;
  }
  return (angles[end - 1] + angles[end]) / 2;
}

/// Coordinates count from the hardest leaf, around which the closest pairs usually lie.
STOCHJET_HOST_DEVICE inline frame frame_at_hardest(std::span<const leaf> leaves) {
  frame from{.rapidity = leaves[0].at.y, .phi = leaves[0].at.phi};
  double lowest = 0;
  double highest = 0;
  for (const leaf& each : leaves) {
    lowest = std::min(lowest, wrap_angle(each.at.phi - from.phi));
    highest = std::max(highest, wrap_angle(each.at.phi - from.phi));
  }
  from.wraps = highest - lowest > 3;
  return from;
}

STOCHJET_HOST_DEVICE inline void count_from(const frame& from, std::span<leaf> leaves) {
  for (leaf& each : leaves) {
    each.at.y -= from.rapidity;
    each.at.phi = wrap_angle(each.at.phi - from.phi);
  }
}

STOCHJET_HOST_DEVICE inline four_momentum total_of(std::span<const leaf> leaves) {
  four_momentum total;
  for (const leaf& each : leaves) total += each.momentum;
  return total;
}

inline jet_leaves find_leaves(std::span<const four_momentum> momenta) {
  const repaired_jet repaired = repair(momenta);
  jet_leaves jet;
  jet.input_size = momenta.size();
  jet.left_out = repaired.left_out;
  jet.leaves.reserve(repaired.particles.size());
  jet.taking_part.reserve(repaired.particles.size());
  for (const auto& [momentum, index] : repaired.particles) {
    jet.leaves.push_back(leaf_of(momentum, index));
    jet.taking_part.push_back(index);
  }
  if (jet.leaves.empty()) return jet;
  std::sort(jet.leaves.begin(), jet.leaves.end(), is_harder{});
  // In a small jet, trying every pair is faster than sorting.
  if (jet.leaves.size() > 40 || any_coincide(jet.leaves)) merge_coincident(jet);
  jet.total = total_of(jet.leaves);
  jet.from = frame_at_hardest(jet.leaves);
  // The azimuth wraps between distant leaves, since a wrapped difference loses digits.
  if (jet.from.wraps) jet.from.phi = wrap_angle(emptiest_azimuth(jet.leaves) - std::numbers::pi);
  count_from(jet.from, jet.leaves);
  return jet;
}

/// The jet id where the caller gives none.
STOCHJET_HOST_DEVICE inline std::uint64_t hash_of(std::span<const leaf> leaves) {
  std::uint64_t hash = 0;
  for (const leaf& each : leaves) {
    const auto& [px, py, pz, e] = each.momentum;
    std::uint64_t own = 0;
    for (const double x : {px, py, pz, e})
      own = mix(own ^ (x == 0 ? 0 : std::bit_cast<std::uint64_t>(x)));
    hash = mix(hash ^ own);
  }
  return hash;
}

}  // namespace stochjet::detail
