#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <utility>
#include <vector>

namespace stochjet {
namespace detail {

/// The nodes of one tree, numbered as in its steps.
struct node_table {
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  struct input {
    four_momentum momentum;
    coordinates<double> at{};
  };

  /// What a step left. One that pruned has no `softer`, and stands for its `harder`.
  struct branch {
    four_momentum momentum;
    std::uint32_t harder = none;
    std::uint32_t softer = none;
    std::uint32_t multiplicity = 0;
  };

  std::shared_ptr<const std::vector<input>> inputs;  ///< Shared by the trees of a jet.
  std::uint32_t input_size = 0;
  std::vector<branch> branches;
  std::uint32_t root = 0;

  bool is_input(std::uint32_t id) const { return id < input_size; }
  const branch& branch_at(std::uint32_t id) const { return branches[id - input_size]; }

  const four_momentum& momentum(std::uint32_t id) const {
    return is_input(id) ? (*inputs)[id].momentum : branch_at(id).momentum;
  }

  std::uint32_t multiplicity(std::uint32_t id) const {
    return is_input(id) ? 1 : branch_at(id).multiplicity;
  }
};

}  // namespace detail

/// A constituent, or a merger of two nodes, among what survives in a tree. Like an iterator, it is
/// valid as long as its tree. A tree in which nothing survives has one leaf, with no constituent.
class node {
 public:
  node(const detail::node_table& table, std::uint32_t id) : table_(&table), id_(id) {}

  const four_momentum& momentum() const { return table_->momentum(id_); }
  double pt() const { return momentum().pt(); }
  double mass() const { return momentum().mass(); }

  /// With the rapidity and azimuth, for `delta_r2`.
  particle<double> kinematics() const {
    if (table_->is_input(id_)) return {(*table_->inputs)[id_].at, {}};
    return particle<double>(momentum());
  }

  /// As in `step`: a constituent's index in the user's range, and higher for later mergers.
  std::size_t number() const { return id_; }

  std::size_t multiplicity() const { return table_->multiplicity(id_); }
  bool is_leaf() const { return multiplicity() < 2; }

  /// The children, by pT. A leaf throws `option_error`.
  node harder() const { return {*table_, children().harder}; }
  node softer() const { return {*table_, children().softer}; }

  /// The softer child's share of the children's scalar pT sum; 0 for a leaf.
  double z() const {
    if (is_leaf()) return 0;
    const double soft = softer().pt();
    return soft == 0 ? 0 : soft / (soft + harder().pt());
  }

  /// Between the children, in rapidity and azimuth; 0 for a leaf.
  double delta_r() const {
    return is_leaf() ? 0 : std::sqrt(delta_r2(harder().kinematics(), softer().kinematics()));
  }

  /// Calls `visit(leaf)` for each constituent below this node.
  template <std::invocable<const node&> Visit>
  void for_each_leaf(const Visit& visit) const {
    node rest = *this;
    while (!rest.is_leaf()) {
      // Only the smaller child is a recursion, so its depth is at most log₂ N.
      node smaller = rest.softer();
      rest = rest.harder();
      if (rest.multiplicity() < smaller.multiplicity()) std::swap(rest, smaller);
      smaller.for_each_leaf(visit);
    }
    if (rest.multiplicity() == 1) visit(rest);
  }

  /// Indices into the user's range, ascending.
  std::vector<std::size_t> constituents() const {
    std::vector<std::size_t> indices;
    indices.reserve(multiplicity());
    for_each_leaf([&indices](const node& leaf) { indices.push_back(leaf.number()); });
    std::sort(indices.begin(), indices.end());
    return indices;
  }

  friend bool operator==(const node&, const node&) = default;

 private:
  const detail::node_table::branch& children() const {
    if (is_leaf()) throw option_error("a leaf has no children; ask is_leaf() first");
    return table_->branch_at(id_);
  }

  const detail::node_table* table_;
  std::uint32_t id_;
};

}  // namespace stochjet
