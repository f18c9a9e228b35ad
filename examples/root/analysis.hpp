#pragma once

// The functions that analysis.py defines columns with.

#include <ROOT/RVec.hxx>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <stochjet/stochjet.hpp>

namespace analysis {

namespace sj = stochjet;
using ROOT::RVecF;
using ROOT::RVecI;

inline RVecF pileup_weights(const RVecF& pt, const RVecF& eta, const RVecF& phi, const RVecF& mass,
                            const RVecI& pdgid, const RVecI& charge, const RVecI& vertex) {
  static const sj::pileup_filter filter;
  const auto tag = [&](std::size_t i) {
    return sj::particle_tag{sj::origin_of_vertex(vertex.at(i)),
                            sj::species_of(pdgid.at(i), charge.at(i))};
  };
  const auto momenta = sj::from_pt_eta_phi_m.columns(pt, eta, phi, mass);
  const auto weights =
      filter.weigh(ROOT::VecOps::Enumerate(pt), tag, [&](std::size_t i) { return momenta[i]; });
  return {weights.begin(), weights.end()};
}

/// The particles near the hardest one. It stands for your own column of jet indices.
inline RVecI leading_cone(const RVecF& pt, const RVecF& eta, const RVecF& phi) {
  if (pt.empty()) return {};
  const std::size_t axis = ArgMax(pt);
  return pt > 0 &&
         hypot(eta - eta[axis], DeltaPhi(phi, phi[axis], std::numbers::pi_v<float>)) < 0.8;
}

inline double volatility(const RVecF& pt, const RVecF& eta, const RVecF& phi, const RVecF& mass,
                         std::uint64_t run, std::uint64_t event) {
  static const sj::clusterer qjets;
  const auto jet = sj::from_pt_eta_phi_m.columns(pt, eta, phi, mass);
  return qjets.sample(jet, {.jet_id = sj::jet_id_of(run, event)}).volatility();
}

}  // namespace analysis
