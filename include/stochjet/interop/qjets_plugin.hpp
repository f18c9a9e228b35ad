#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <fastjet/ClusterSequence.hh>
#include <fastjet/JetDefinition.hh>
#include <fastjet/PseudoJet.hh>
#include <functional>
#include <list>
#include <optional>
#include <stochjet/interop/detail/tree_supply.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet::detail {

struct plugin_parameters {
  double z_cut, d_cut_factor, softer, harder, rigidity;

  friend bool operator==(const plugin_parameters&, const plugin_parameters&) = default;
};

/// This thread's supply for these parameters. It is not the plugin's own, because many callers make
/// a new plugin for each tree.
template <class Distance>
tree_supply<clusterer<Distance>>& supply_for(const plugin_parameters& wanted,
                                             const Distance& distance) {
  thread_local std::list<std::pair<plugin_parameters, tree_supply<clusterer<Distance>>>> recent;
  for (auto& [parameters, supply] : recent) {
    if (parameters == wanted) return supply;
  }
  if (recent.size() == 16) recent.pop_back();
  const clusterer<Distance> sampler(distance, {wanted.rigidity},
                                    {wanted.z_cut, wanted.d_cut_factor});
  return recent.emplace_front(wanted, sampler).second;
}

/// Each pruned branch, each particle that was left out, and the survivor go to the beam.
inline void record(const jet_leaves& jet, const move_list& moves,
                   fastjet::ClusterSequence& sequence) {
  history made;
  replay(jet).retell(moves, made);
  std::vector<int> in_sequence(jet.input_size + made.steps.size());
  auto taking_part = jet.taking_part.begin();
  for (std::size_t i = 0; i < jet.input_size; ++i) {
    in_sequence[i] = static_cast<int>(i);
    if (taking_part != jet.taking_part.end() && *taking_part == i) {
      ++taking_part;
    } else {
      sequence.plugin_record_iB_recombination(in_sequence[i], 1);
    }
  }
  std::size_t next = jet.input_size;
  for (const auto& [harder, softer, pruned] : made.steps) {
    int& left = in_sequence[next++];
    if (pruned) {
      left = in_sequence[harder];
      sequence.plugin_record_iB_recombination(in_sequence[softer], 1);
    } else {
      sequence.plugin_record_ij_recombination(in_sequence[harder], in_sequence[softer], 1, left);
    }
  }
  for (const std::size_t root : made.roots) {
    sequence.plugin_record_iB_recombination(in_sequence[root], 1);
  }
}

}  // namespace stochjet::detail

// NOLINTBEGIN(readability-identifier-naming): callers know these names.
namespace qjets {

/// What `ClusterSequence::extras()` points to. It may outlive the plugin.
class QjetsBaseExtras : public fastjet::ClusterSequence::Extras {
 public:
  explicit QjetsBaseExtras(std::function<double()> log_weight)
      : log_weight_(std::move(log_weight)) {}

  /// The product of the chosen pairs' unnormalised weights. Each call works it out, in O(N²).
  virtual double weight() const { return std::exp(log_weight_()); }

 private:
  std::function<double()> log_weight_;
};

/// Makes each `ClusterSequence` one random pruned tree, with d = pTmin^exp_min pTmax^exp_max ΔR²
/// and D_cut = 2 dcut_fctr m / pT. Threads may share one while nobody calls its setters.
class QjetsPlugin : public fastjet::JetDefinition::Plugin {
 public:
  /// The truncation is ignored, since the trees are exact.
  QjetsPlugin(double zcut, double dcut_fctr, double exp_min, double exp_max, double rigidity,
              double /*truncation_fctr*/ = 0)
      : parameters_{zcut, 2 * dcut_fctr, exp_min, exp_max, rigidity} {}

  /// Restarts a reproducible sequence of different trees.
  void SetRandSeed(unsigned int seed) {
    seed_ = seed;
    clusterings_ = 0;
    engine_ = nullptr;
  }

  /// From now on, each tree is keyed by two numbers from this `CLHEP::HepRandomEngine`, which must
  /// outlive those clusterings.
  template <class Engine>
    requires requires(Engine& engine) {
      { engine.flat() } -> std::convertible_to<double>;
    }
  void SetRNEngine(Engine* engine) {
    engine_ = nullptr;
    if (engine != nullptr) engine_ = [engine] { return engine->flat(); };
  }

  double R() const override { return 0; }

  std::string description() const override {
    const auto& [z_cut, d_cut_factor, softer, harder, rigidity] = parameters_;
    return stochjet::detail::message("Q-jets pruning by stochjet, with zcut = ", z_cut,
                                     ", dcut_fctr = ", d_cut_factor / 2, ", exp_min = ", softer,
                                     ", exp_max = ", harder, " and rigidity = ", rigidity);
  }

  void run_clustering(fastjet::ClusterSequence& sequence) const override {
    if (parameters_.softer == 0 && parameters_.harder == 0) {
      run_with(stochjet::cambridge_aachen{}, sequence);
    } else {
      run_with(stochjet::pt_powers{parameters_.softer, parameters_.harder}, sequence);
    }
  }

 private:
  /// A stream and a tree of it. Both seed + i before each tree and one seed for all give
  /// consecutive trees, which can be grown side by side.
  std::pair<std::uint64_t, std::uint64_t> next_tree() const {
    if (engine_) {
      const auto bits = [this] { return static_cast<std::uint64_t>(engine_() * 0x1p53); };
      return {bits(), bits()};
    }
    static std::atomic<std::uint64_t> unseeded = 0;
    if (!seed_) return {0, unseeded++};
    const std::uint64_t done = std::atomic_ref(clusterings_)++;
    if (done == 0) return {1, *seed_};
    return {std::uint64_t{2} + *seed_, done};
  }

  template <class Distance>
  void run_with(const Distance& distance, fastjet::ClusterSequence& sequence) const {
    namespace detail = stochjet::detail;
    const std::pair key = next_tree();
    std::identity as_given;
    auto run = detail::supply_for(parameters_, distance)
                   .find(detail::read_jet(sequence.jets(), as_given, detail::jet_input), key.first,
                         key.second);
    detail::record(*run->jet, run->moves(key.second), sequence);
    sequence.plugin_associate_extras(new QjetsBaseExtras(
        [run = std::move(run), tree = key.second] { return run->log_weight(tree); }));
  }

  stochjet::detail::plugin_parameters parameters_;
  std::optional<unsigned int> seed_;
  alignas(std::atomic_ref<std::uint64_t>::required_alignment) mutable std::uint64_t clusterings_ =
      0;
  std::function<double()> engine_;
};

}  // namespace qjets
// NOLINTEND(readability-identifier-naming)
