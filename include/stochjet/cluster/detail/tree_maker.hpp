#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <stochjet/cluster/detail/history.hpp>
#include <stochjet/cluster/detail/leaves.hpp>
#include <stochjet/cluster/detail/replay.hpp>
#include <stochjet/cluster/groomer.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/cluster/tree.hpp>
#include <stochjet/error.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// Stands for the groomer where a veto has done the work in the kernel.
struct already_groomed {};

/// Turns the kernel's moves into a groomed tree, with what the options ask to record of it.
class tree_maker {
 public:
  tree_maker(const jet_leaves& jet, const sample_options& options)
      : jet_(jet),
        options_(options),
        with_nodes_(options.nodes || !options.observables.empty()),
        detailed_(with_nodes_ || options.steps || options.constituents || options.log_probability),
        replay_(jet),
        builder_(jet) {}

  tree make(already_groomed /*groomer*/, const grown& raw) {
    const four_momentum momentum = replay_.momentum(raw.moves);
    if (!detailed_) return tree(momentum);
    replay_.retell(raw.moves, history_);
    if (options_.constituents) members_.trace(jet_, history_);
    return with_details(momentum, raw);
  }

  template <tree_groomer Groomer>
  tree make(const Groomer& groomer, const grown& raw) {
    replay_.retell(raw.moves, history_);
    builder_.build(history_, ungroomed_);
    keep_only(groomer.groom(node(ungroomed_, ungroomed_.root)).number());
    return from_history(raw);
  }

  tree make(const trimming& trimmer, const grown& raw) {
    replay_.retell(raw.moves, history_);
    join_subjets(trimmer.fraction * jet_.total.pt());
    return from_history(raw);
  }

 private:
  /// Prunes the other branch at each step between this node and the root.
  void keep_only(std::size_t kept) {
    for (std::size_t k = std::max(kept + 1, jet_.input_size) - jet_.input_size;
         k < history_.steps.size(); ++k) {
      step& each = history_.steps[k];
      if (each.softer == kept) std::swap(each.harder, each.softer);
      if (each.harder != kept) continue;
      each.pruned = true;
      kept = jet_.input_size + k;
    }
  }

  /// Makes one tree of the subjets: those that are hard enough merge, from the softest up, and then
  /// the others are pruned.
  void join_subjets(double least_pt) {
    if (history_.roots.empty()) return;
    members_.trace(jet_, history_);
    subjets_.clear();
    for (std::size_t r = 0; r < history_.roots.size(); ++r) {
      subjets_.emplace_back(members_.momenta()[r].pt2(), history_.roots[r]);
    }
    const auto trimmed = std::partition(subjets_.begin(), subjets_.end(), [=](const auto& subjet) {
      return subjet.first >= least_pt * least_pt;
    });
    std::sort(subjets_.begin(), trimmed);

    auto [first_pt2, joined] = subjets_.front();
    double joined_pt = std::sqrt(first_pt2);
    for (auto next = subjets_.begin() + 1; next != subjets_.end(); ++next) {
      step& made = history_.steps.emplace_back(step{joined, next->second, next >= trimmed});
      const double pt = std::sqrt(next->first);
      if (!made.pruned && pt > joined_pt) std::swap(made.harder, made.softer);
      joined_pt += pt;
      joined = jet_.input_size + history_.steps.size() - 1;
    }
    history_.roots.assign(trimmed == subjets_.begin() ? 0 : 1, joined);
  }

  tree from_history(const grown& raw) {
    members_.trace(jet_, history_);
    const four_momentum momentum = history_.roots.empty() ? four_momentum{} : members_.momenta()[0];
    return detailed_ ? with_details(momentum, raw) : tree(momentum);
  }

  tree with_details(const four_momentum& momentum, const grown& raw) {
    const auto details = std::make_shared<tree_details>();
    details->log_probability = raw.log_probability;
    if (options_.steps) details->steps = history_.steps;
    if (options_.constituents) list_constituents(*details);
    if (with_nodes_) builder_.build(history_, details->nodes.emplace(std::move(spare_)));

    tree made(momentum, details);
    details->values.reserve(options_.observables.size());
    for (const observable& function : options_.observables) {
      const double value = function(made);
      if (!std::isfinite(value)) {
        throw policy_error(message("observable ", details->values.size(), " is ", value,
                                   " on a tree; it must be finite"));
      }
      details->values.push_back(value);
    }
    if (with_nodes_ && !options_.nodes) spare_ = *std::exchange(details->nodes, std::nullopt);
    return made;
  }

  void list_constituents(tree_details& details) const {
    auto& kept = details.kept.emplace();
    auto& pruned = details.pruned.emplace();
    for (const std::size_t i : jet_.taking_part) {
      (members_.root_of(i) == membership::discarded ? pruned : kept).push_back(i);
    }
  }

  const jet_leaves& jet_;
  const sample_options& options_;
  bool with_nodes_;
  bool detailed_;
  replay replay_;
  node_builder builder_;
  // Kept from tree to tree, for their memory.
  history history_;
  membership members_;
  node_table ungroomed_;
  node_table spare_;
  std::vector<std::pair<double, std::size_t>> subjets_;  ///< pT² and node.
};

}  // namespace stochjet::detail
