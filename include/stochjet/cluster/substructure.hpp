#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stochjet/cluster/node.hpp>
#include <stochjet/cluster/particle.hpp>
#include <stochjet/error.hpp>
#include <vector>

// Substructure of any node of a tree.

namespace stochjet {

/// What undoing the last `count` − 1 mergers leaves, hardest first. There are fewer subjets only if
/// there are fewer constituents.
inline std::vector<node> exclusive_subjets(const node& jet, std::size_t count) {
  if (count == 0) throw option_error("exclusive subjets: give a count of at least 1");
  if (jet.multiplicity() == 0) return {};
  const auto earlier = [](const node& a, const node& b) { return a.number() < b.number(); };
  std::vector<node> subjets;
  subjets.reserve(std::min(count, jet.multiplicity()));
  subjets.push_back(jet);
  while (subjets.size() < std::min(count, jet.multiplicity())) {
    std::pop_heap(subjets.begin(), subjets.end(), earlier);
    const node latest = subjets.back();
    subjets.pop_back();
    for (const node& child : {latest.harder(), latest.softer()}) {
      subjets.push_back(child);
      std::push_heap(subjets.begin(), subjets.end(), earlier);
    }
  }
  std::sort(subjets.begin(), subjets.end(),
            [](const node& a, const node& b) { return a.momentum().pt2() > b.momentum().pt2(); });
  return subjets;
}

/// τ_N = Σ pT min(ΔR)^β / Σ pT radius^β of arXiv:1011.2268, with the N exclusive subjets as axes.
inline double n_subjettiness(const node& jet, std::size_t axes, double beta = 1,
                             double radius = 1) {
  detail::check_within("N-subjettiness: beta", beta, 1e-3, 100);
  detail::check_within("N-subjettiness: radius", radius, 1e-3, 1e3);
  const std::vector<node> subjets = exclusive_subjets(jet, axes);
  if (jet.multiplicity() <= axes) return 0;
  std::vector<particle<double>> directions;
  directions.reserve(axes);
  for (const node& subjet : subjets) directions.push_back(subjet.kinematics());

  double weighted = 0;
  double total = 0;
  jet.for_each_leaf([&](const node& leaf) {
    const particle<double> at = leaf.kinematics();
    double nearest = detail::infinity;
    for (const auto& axis : directions) nearest = std::min(nearest, delta_r2(at, axis));
    weighted += at.pt() * (beta == 1 ? std::sqrt(nearest) : std::pow(nearest, beta / 2));
    total += at.pt();
  });
  return weighted / (total * std::pow(radius, beta));
}

/// A point of the Lund plane (arXiv:1807.04758), whose axes are ln(1 / delta) and ln kt.
struct lund_emission {
  double delta = 0;  ///< ΔR between the two branches.
  double kt = 0;     ///< The softer one's pT times `delta`.
  double z = 0;
};

/// The splittings along the harder branches, from the root down.
inline std::vector<lund_emission> primary_lund(node jet) {
  std::vector<lund_emission> emissions;
  for (; !jet.is_leaf(); jet = jet.harder()) {
    const double delta = jet.delta_r();
    emissions.push_back({delta, jet.softer().pt() * delta, jet.z()});
  }
  return emissions;
}

}  // namespace stochjet
