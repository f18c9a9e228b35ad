#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/node.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// A clustering in the user's terms.
struct history {
  std::vector<step> steps;
  /// The nodes that it ends in: one for a jet, none if all was groomed away, and many for an event.
  std::vector<std::size_t> roots;
};

/// The root that each constituent ends in.
class membership {
 public:
  static constexpr std::uint32_t discarded = node_table::none;

  void trace(const jet_leaves& jet, const history& made) {
    root_of_.assign(jet.input_size + made.steps.size(), discarded);
    for (std::uint32_t r = 0; r < made.roots.size(); ++r) root_of_[made.roots[r]] = r;
    for (std::size_t k = made.steps.size(); k-- > 0;) {
      const std::uint32_t root = root_of_[jet.input_size + k];
      root_of_[made.steps[k].harder] = root;
      root_of_[made.steps[k].softer] = made.steps[k].pruned ? discarded : root;
    }
    momenta_.assign(made.roots.size(), {});
    for (const leaf& each : jet.particles()) {
      if (root_of_[each.node] != discarded) momenta_[root_of_[each.node]] += each.momentum;
    }
  }

  /// A place in `history::roots`, or `discarded`.
  std::uint32_t root_of(std::size_t constituent) const { return root_of_[constituent]; }

  /// Of each root. They are summed in one order, so the same constituents give the same bits.
  const std::vector<four_momentum>& momenta() const { return momenta_; }

 private:
  std::vector<std::uint32_t> root_of_;
  std::vector<four_momentum> momenta_;
};

/// Fills the node tables of one jet's trees.
class node_builder {
 public:
  explicit node_builder(const jet_leaves& jet) : jet_(jet) {}

  void build(const history& made, node_table& table) {
    if (!inputs_) inputs_ = read_inputs();
    if (table.inputs != inputs_) table.inputs = inputs_;
    table.input_size = static_cast<std::uint32_t>(jet_.input_size);
    table.branches.clear();
    table.branches.reserve(made.steps.size() + 1);
    for (const step& each : made.steps) table.branches.push_back(branch_of(each, table));
    if (made.roots.empty()) {
      table.root = static_cast<std::uint32_t>(jet_.input_size + made.steps.size());
      table.branches.emplace_back();
    } else {
      table.root = surviving(made.roots.front(), table);
    }
  }

 private:
  std::shared_ptr<const std::vector<node_table::input>> read_inputs() const {
    auto inputs = std::make_shared<std::vector<node_table::input>>(jet_.input_size);
    for (const leaf& each : jet_.particles()) {
      (*inputs)[each.node] = {each.momentum, coordinates_of(each.momentum)};
    }
    return inputs;
  }

  static std::uint32_t surviving(std::size_t number, const node_table& table) {
    const auto id = static_cast<std::uint32_t>(number);
    const bool pruned = !table.is_input(id) && table.branch_at(id).softer == node_table::none;
    return pruned ? table.branch_at(id).harder : id;
  }

  static node_table::branch branch_of(const step& made, const node_table& table) {
    std::uint32_t harder = surviving(made.harder, table);
    if (made.pruned) return {.momentum = {}, .harder = harder};
    std::uint32_t softer = surviving(made.softer, table);
    const four_momentum& a = table.momentum(harder);
    const four_momentum& b = table.momentum(softer);
    // The kernel compared them in float.
    if (a.pt2() < b.pt2()) std::swap(harder, softer);
    return {a + b, harder, softer, table.multiplicity(harder) + table.multiplicity(softer)};
  }

  const jet_leaves& jet_;
  std::shared_ptr<const std::vector<node_table::input>> inputs_;
};

}  // namespace stochjet::detail
