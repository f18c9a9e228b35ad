#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/cluster/detail/beam.hpp>
#include <stochjet/cluster/detail/grow.hpp>
#include <stochjet/cluster/detail/read_jet.hpp>
#include <stochjet/cluster/detail/tree_maker.hpp>
#include <stochjet/cluster/ensemble.hpp>
#include <stochjet/cluster/groomer.hpp>
#include <stochjet/cluster/options.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace stochjet::detail {

inline constexpr input_kind jet_input{"jet", "constituents", max_constituents};

/// Shares a clusterer's policies between the kernel and what follows it.
template <class Distance, class Weight, class Veto, class Rng>
struct groomed_algorithm {
  detail::algorithm<Distance, Weight, Veto, Rng> algorithm;
  already_groomed groomer;

  groomed_algorithm(Distance distance, Weight weight, Veto veto, Rng rng)
      : algorithm{std::move(distance), std::move(weight), std::move(veto), std::move(rng)} {}
};

template <class Distance, class Weight, tree_groomer Groomer, class Rng>
struct groomed_algorithm<Distance, Weight, Groomer, Rng> {
  detail::algorithm<Distance, Weight, no_veto, Rng> algorithm;
  Groomer groomer;

  groomed_algorithm(Distance distance, Weight weight, Groomer after, Rng rng)
      : algorithm{std::move(distance), std::move(weight), {}, std::move(rng)},
        groomer(std::move(after)) {}
};

template <class Distance, class Weight, class Rng>
struct groomed_algorithm<Distance, Weight, trimming, Rng> {
  detail::algorithm<with_beam<Distance>, Weight, no_veto, Rng> algorithm;
  trimming groomer;

  groomed_algorithm(Distance distance, Weight weight, trimming after, Rng rng)
      : algorithm{{std::move(distance), after.radius}, std::move(weight), {}, std::move(rng)},
        groomer(after) {}
};

/// How a prepared jet becomes an `ensemble`.
template <class Distance, class Weight, class Groomer, class Rng>
struct jet_recipe : groomed_algorithm<Distance, Weight, Groomer, Rng> {
  using jet_recipe::groomed_algorithm::groomed_algorithm;
  using item = tree;
  using result = ensemble;
  static constexpr input_kind input = jet_input;

  void check() const { check_policy(this->groomer); }
  static void check(const sample_options& /*options*/) {}
  static void check(const prepared_jet& /*jet*/, const sample_options& /*options*/) {}

  void grow(const prepared_jet& jet, const sample_options& options, std::uint64_t first,
            std::span<tree> trees, grown_ahead ahead = {}) const {
    tree_maker maker(jet, options);
    grow_into(trees, first, this->algorithm, jet, options, ahead,
              [&](const grown& raw) { return maker.make(this->groomer, raw); });
  }

  ensemble sample(const prepared_jet& jet, const sample_options& options) const {
    std::vector<tree> trees;
    std::vector<double> masses;
    bool settled = false;
    while (trees.size() < options.trees && !settled) {
      const std::size_t done = trees.size();
      trees.resize(options.until ? std::min(options.until.next_look(done), options.trees)
                                 : options.trees);
      grow(jet, options, options.first_tree + done, std::span(trees).subspan(done));
      if (!options.until) break;
      for (std::size_t i = done; i < trees.size(); ++i) masses.push_back(trees[i].mass());
      settled = jet.certain || options.until.is_met(masses, {0, jet.total.mass()});
    }
    return {draws_of<draws<tree>>(jet, std::move(trees)), settled};
  }
};

}  // namespace stochjet::detail
