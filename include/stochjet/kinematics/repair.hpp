#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <vector>

namespace stochjet {

/// How many of a jet's particles were left out of the clustering, by cause.
struct left_out_counts {
  std::size_t null_vectors = 0;
  std::size_t along_beam = 0;  ///< pT at most 10⁻⁷ |pz|, which is |η| > 16.8.
  std::size_t ghosts = 0;      ///< pT below 10⁻¹⁵ of the hardest particle's.

  std::size_t total() const { return null_vectors + along_beam + ghosts; }
  friend bool operator==(const left_out_counts&, const left_out_counts&) = default;
};

/// A particle that takes part in the clustering, and its place in the user's range.
struct repaired_particle {
  four_momentum momentum;
  std::size_t index = 0;
};

struct repaired_jet {
  std::vector<repaired_particle> particles;
  left_out_counts left_out;
};

namespace detail {

template <class... Parts>
[[noreturn]] void refuse_particle(std::size_t index, const Parts&... cause) {
  throw input_error(message("particle ", index, ": ", cause...));
}

inline void check_components(const four_momentum& p, std::size_t index) {
  const auto check = [index](const char* name, double value) {
    if (!std::isfinite(value)) refuse_particle(index, name, " = ", value, " is not finite");
    if (std::abs(value) > 1e100) refuse_particle(index, name, " = ", value, " is beyond 1e100");
  };
  check("px", p.px);
  check("py", p.py);
  check("pz", p.pz);
  check("E", p.e);
  if (p.e < 0) {
    refuse_particle(index, "E = ", p.e, " is negative; are the columns px py pz E?");
  }
}

/// Whether rounding can explain E < |p|: to four digits, or, for a soft particle, to the fixed
/// number of decimals that leaves the hardest one four or five digits.
inline bool is_rounding(double momentum, double energy, double hardest_pt) {
  const double deficit = momentum - energy;
  return deficit <= std::max(1e-3 * momentum, std::min(1e-4 * hardest_pt, 0.5 * momentum));
}

inline void check_energy(const four_momentum& p, std::size_t index, double hardest_pt) {
  const double momentum = p.p();
  // A ghost's energy is often lost to underflow, as in a float column.
  if (momentum >= 1e-15 * hardest_pt && !is_rounding(momentum, p.e, hardest_pt)) {
    refuse_particle(index, "E = ", p.e, " is below |p| = ", momentum,
                    "; are the columns px py pz E?");
  }
}

inline bool is_along_beam(const four_momentum& p) { return p.pt() <= 1e-7 * std::abs(p.pz); }

}  // namespace detail

/// The particles of a jet as the clusterer sees them: E < |p| by rounding is made massless, and
/// those without a usable direction or momentum are left out. Throws `input_error` for the rest.
inline repaired_jet repair(std::span<const four_momentum> momenta) {
  double hardest = 0;
  for (std::size_t i = 0; i < momenta.size(); ++i) {
    detail::check_components(momenta[i], i);
    if (!detail::is_along_beam(momenta[i])) hardest = std::max(hardest, momenta[i].pt());
  }

  repaired_jet jet;
  jet.particles.reserve(momenta.size());
  for (std::size_t i = 0; i < momenta.size(); ++i) {
    four_momentum p = momenta[i];
    const bool ghost = p.pt() < 1e-15 * hardest;
    detail::check_energy(p, i, hardest);
    if (p == four_momentum{}) {
      ++jet.left_out.null_vectors;
    } else if (detail::is_along_beam(p)) {
      ++jet.left_out.along_beam;
    } else if (ghost) {
      ++jet.left_out.ghosts;
    } else {
      p.e = std::max(p.e, p.p());
      jet.particles.push_back({p, i});
    }
  }
  return jet;
}

}  // namespace stochjet
