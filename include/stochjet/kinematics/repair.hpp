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

STOCHJET_HOST_DEVICE inline bool is_in_range(double component) {
  return std::abs(component) <= 1e100;
}

STOCHJET_HOST_DEVICE inline bool is_in_range(const four_momentum& p) {
  return is_in_range(p.px) && is_in_range(p.py) && is_in_range(p.pz) && is_in_range(p.e) &&
         p.e >= 0;
}

inline void check_components(const four_momentum& p, std::size_t index) {
  if (is_in_range(p)) return;
  const auto check = [index](const char* name, double value) {
    if (!std::isfinite(value)) refuse_particle(index, name, " = ", value, " is not finite");
    if (!is_in_range(value)) refuse_particle(index, name, " = ", value, " is beyond 1e100");
  };
  check("px", p.px);
  check("py", p.py);
  check("pz", p.pz);
  check("E", p.e);
  refuse_particle(index, "E = ", p.e, " is negative; are the columns px py pz E?");
}

/// Whether rounding can explain E < |p|: to four digits, or, for a soft particle, to the fixed
/// number of decimals that leaves the hardest one four or five digits.
STOCHJET_HOST_DEVICE inline bool is_rounding(double momentum, double energy, double hardest_pt) {
  const double deficit = momentum - energy;
  return deficit <= std::max(1e-3 * momentum, std::min(1e-4 * hardest_pt, 0.5 * momentum));
}

STOCHJET_HOST_DEVICE inline bool has_its_energy(const four_momentum& p, double hardest_pt) {
  const double momentum = p.p();
  // A ghost's energy is often lost to underflow, as in a float column.
  return momentum < 1e-15 * hardest_pt || is_rounding(momentum, p.e, hardest_pt);
}

inline void check_energy(const four_momentum& p, std::size_t index, double hardest_pt) {
  if (has_its_energy(p, hardest_pt)) return;
  refuse_particle(index, "E = ", p.e, " is below |p| = ", p.p(), "; are the columns px py pz E?");
}

STOCHJET_HOST_DEVICE inline bool is_along_beam(const four_momentum& p) {
  return p.pt() <= 1e-7 * std::abs(p.pz);
}

STOCHJET_HOST_DEVICE inline double hardest_pt(std::span<const four_momentum> momenta) {
  double hardest = 0;
  for (const four_momentum& p : momenta) {
    if (!is_along_beam(p)) hardest = std::max(hardest, p.pt());
  }
  return hardest;
}

enum class role { takes_part, null_vector, along_beam, ghost };

STOCHJET_HOST_DEVICE inline role role_of(const four_momentum& p, double hardest_pt) {
  if (p == four_momentum{}) return role::null_vector;
  if (is_along_beam(p)) return role::along_beam;
  return p.pt() < 1e-15 * hardest_pt ? role::ghost : role::takes_part;
}

STOCHJET_HOST_DEVICE inline four_momentum on_shell(const four_momentum& p) {
  return {p.px, p.py, p.pz, std::max(p.e, p.p())};
}

}  // namespace detail

/// The particles of a jet as the clusterer sees them: E < |p| by rounding is made massless, and
/// those without a usable direction or momentum are left out. Throws `input_error` for the rest.
inline repaired_jet repair(std::span<const four_momentum> momenta) {
  for (std::size_t i = 0; i < momenta.size(); ++i) detail::check_components(momenta[i], i);
  const double hardest = detail::hardest_pt(momenta);

  repaired_jet jet;
  jet.particles.reserve(momenta.size());
  for (std::size_t i = 0; i < momenta.size(); ++i) {
    detail::check_energy(momenta[i], i, hardest);
    switch (detail::role_of(momenta[i], hardest)) {
      case detail::role::takes_part:
        jet.particles.push_back({detail::on_shell(momenta[i]), i});
        break;
      case detail::role::null_vector:
        ++jet.left_out.null_vectors;
        break;
      case detail::role::along_beam:
        ++jet.left_out.along_beam;
        break;
      case detail::role::ghost:
        ++jet.left_out.ghosts;
        break;
    }
  }
  return jet;
}

}  // namespace stochjet
