#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stochjet/cluster/node.hpp>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <utility>
#include <vector>

namespace stochjet {

/// One step of a tree, between two nodes. With n elements in the user's range, a node below n is
/// that element, and node n + k is what step k left.
struct step {
  std::size_t harder = 0;
  std::size_t softer = 0;
  bool pruned = false;  ///< Whether the softer node was discarded, leaving the harder one.

  friend bool operator==(const step&, const step&) = default;
};

namespace detail {

struct tree_details {
  std::optional<std::vector<step>> steps;
  std::optional<std::vector<std::size_t>> kept;
  std::optional<std::vector<std::size_t>> pruned;
  std::optional<node_table> nodes;
  std::optional<double> log_probability;
  std::vector<double> values;
};

[[noreturn]] inline void refuse_unrecorded(const char* option) {
  throw option_error(message("not recorded; sample with {.", option, " = true}"));
}

}  // namespace detail

/// One clustering of a jet. All but the momentum must be asked for in `sample_options`.
class tree {
 public:
  tree() = default;
  explicit tree(const four_momentum& momentum) : momentum_(momentum) {}
  tree(const four_momentum& momentum, std::shared_ptr<const detail::tree_details> details)
      : momentum_(momentum), details_(std::move(details)) {}

  /// The sum of the constituents that survive.
  const four_momentum& momentum() const { return momentum_; }
  double mass() const { return momentum_.mass(); }

  /// The top of what survives.
  node root() const {
    const detail::node_table& table = recorded(&parts::nodes, "nodes");
    return {table, table.root};
  }

  /// The value of `sample_options::observables[k]`.
  double value(std::size_t k) const {
    if (details_ && k < details_->values.size()) return details_->values[k];
    throw option_error(detail::message("observable ", k, " was not among the options"));
  }

  const std::vector<step>& steps() const { return recorded(&parts::steps, "steps"); }

  /// Indices into the user's range, ascending. Particles that were left out are in neither list.
  const std::vector<std::size_t>& kept() const { return recorded(&parts::kept, "constituents"); }
  const std::vector<std::size_t>& pruned() const {
    return recorded(&parts::pruned, "constituents");
  }

  /// The logarithm of the probability of this sequence of steps.
  double log_probability() const { return recorded(&parts::log_probability, "log_probability"); }

 private:
  using parts = detail::tree_details;

  template <class T>
  const T& recorded(std::optional<T> parts::* part, const char* option) const {
    if (details_ && *details_.*part) return *(*details_.*part);
    detail::refuse_unrecorded(option);
  }

  four_momentum momentum_;
  std::shared_ptr<const parts> details_;
};

/// A number for each tree. The tree that it is given has its `root()`.
using observable = std::function<double(const tree&)>;

}  // namespace stochjet
