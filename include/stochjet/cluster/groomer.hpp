#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <stochjet/cluster/node.hpp>
#include <stochjet/cluster/veto.hpp>
#include <stochjet/error.hpp>

// Groomers that act once the clustering is done. A clusterer takes one in the place of its veto.

namespace stochjet {

/// `groomer.groom(root)` gives the node of an unpruned tree that is the groomed jet.
template <class Groomer>
concept tree_groomer = requires(const Groomer groomer, const node root) {
  { groomer.groom(root) } -> std::same_as<node>;
};

namespace detail {

/// The first splitting that passes, along the harder branches, or the leaf at their end.
template <class Test>
node first_passing(node at, const Test& passes) {
  while (!at.is_leaf() && !passes(at)) at = at.harder();
  return at;
}

}  // namespace detail

/// Drops softer branches from the root down, until z > z_cut (ΔR / radius)^β (arXiv:1402.2657).
struct soft_drop {
  double z_cut = 0.1;
  double beta = 0;
  double radius = 1;

  node groom(const node& root) const {
    return detail::first_passing(root, [this](const node& at) {
      return at.z() > (beta == 0 ? z_cut : z_cut * std::pow(at.delta_r() / radius, beta));
    });
  }

  void check() const {
    detail::check_within("soft_drop: z_cut", z_cut, 0, 1);
    detail::check_within("soft_drop: beta", beta, -100, 100);
    detail::check_within("soft_drop: radius", radius, 1e-6, 1e6);
  }
};

/// The same, until z > z_cut and the heavier child has at most `mu` of the mass (arXiv:1307.0007).
struct modified_mass_drop {
  double z_cut = 0.1;
  double mu = 1;  ///< 1 asks for no drop, which makes it soft drop with β = 0.

  node groom(const node& root) const {
    return detail::first_passing(root, [this](const node& at) {
      return at.z() > z_cut &&
             (mu == 1 || std::max(at.harder().mass(), at.softer().mass()) <= mu * at.mass());
    });
  }

  void check() const {
    detail::check_within("modified_mass_drop: z_cut", z_cut, 0, 1);
    detail::check_within("modified_mass_drop: mu", mu, 0, 1);
  }
};

/// Finds stochastic subjets of this radius, as `event_clusterer` finds jets, and keeps those with
/// at least this fraction of the jet's pT (arXiv:0912.1342). The distance needs a `beam`.
struct trimming {
  double radius = 0.2;
  double fraction = 0.05;

  void check() const {
    detail::check_within("trimming: radius", radius, 1e-4, 1e4);
    detail::check_within("trimming: fraction", fraction, 0, 1);
  }
};

/// What may stand in a clusterer's third place.
template <class Groomer>
concept groomer_policy =
    std::same_as<Groomer, trimming> || tree_groomer<Groomer> || veto_policy<Groomer>;

}  // namespace stochjet
