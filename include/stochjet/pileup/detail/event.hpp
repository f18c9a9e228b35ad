#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <ranges>
#include <span>
#include <stochjet/kinematics/momentum_of.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <stochjet/pileup/particle_tag.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/memory.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// An event as columns of floats, in GeV, each padded to whole registers with null vectors.
class event_columns {
 public:
  /// Reads and checks the particles. `pt`, `eta` and `phi` hold px, py and pz until `to_polar`.
  template <std::ranges::sized_range Range, class Tag, class Projection>
  event_columns(Range&& particles, Tag& tag_of, Projection& projection, float gev,
                std::size_t own_count)
      : event_columns(static_cast<std::size_t>(std::ranges::size(particles)), own_count) {
    std::vector<std::pair<std::size_t, four_momentum>> doubtful;
    const double scale = 1 / double{gev};
    const double most_e = most_gev * gev;
    std::size_t i = 0;
    for (auto&& particle : particles) {
      try {
        const four_momentum p = momentum_of(std::invoke(projection, particle));
        const particle_tag tag = as_tag(std::invoke(tag_of, particle));
        const double reach = 1.001 * p.e;
        if (!(p.pt2() + p.pz * p.pz <= reach * std::abs(reach) && p.e <= most_e)) [[unlikely]] {
          doubtful.emplace_back(i, four_momentum{p.px, p.py, p.pz, p.e});
        }
        pt[i] = static_cast<float>(p.px * scale);
        eta[i] = static_cast<float>(p.py * scale);
        phi[i] = static_cast<float>(p.pz * scale);
        tags[i] = static_cast<std::int32_t>(tag.from) | static_cast<std::int32_t>(tag.kind) << 8;
        if (own_count > 0) keep_own(i, tag.own, own_count);
      } catch (const input_error& problem) {
        refuse_particle(i, problem.what());
      }
      ++i;
    }
    if (!doubtful.empty()) check(doubtful, gev);
  }

  /// Leaves pT = 0 on a null vector, a ghost or a particle along the beam, which have no place.
  template <int Width>
  STOCHJET_LAYER void to_polar() {
    float* const pts = pt.data();
    float* const etas = eta.data();
    float* const phis = phi.data();
    for (std::size_t i = 0, end = padded(size); i < end; i += Width) {
      const auto x = load<Width>(pts + i);
      const auto y = load<Width>(etas + i);
      const auto z = load<Width>(phis + i);
      const auto pt2 = max(x * x + y * y, 1e-30);
      const auto transverse = sqrt(pt2);
      const auto growth = (sqrt(pt2 + z * z) + abs(z)) / transverse;
      const auto abs_eta = log_of_positive(growth, growth - 1);
      const auto acute = acute_angle(abs(y), abs(x), transverse);
      const auto abs_phi = select(x < 0, std::numbers::pi - acute, acute);
      store(pts + i, select(transverse > max(1e-7 * abs(z), 1e-9), transverse, 0));
      store(etas + i, select(z < 0, -abs_eta, abs_eta));
      store(phis + i, select(y < 0, -abs_phi, abs_phi));
    }
  }

  /// Whether a tag, or the tag in each lane, has this origin or species.
  static STOCHJET_INLINE auto is(const auto& tag, origin from) {
    return (tag & 0xff) == static_cast<std::int32_t>(from);
  }

  static STOCHJET_INLINE auto is(const auto& tag, species kind) {
    return (tag >> 8) == static_cast<std::int32_t>(kind);
  }

  std::size_t size;
  scratch memory;
  std::vector<float> pt;
  std::span<float> eta;
  std::span<float> phi;
  std::span<std::int32_t> tags;
  std::array<std::span<float>, max_own_features> own;

 private:
  /// Keeps every sum of pT² / core² within float.
  static constexpr double most_gev = 1e12;

  event_columns(std::size_t particles, std::size_t own_count)
      : size(checked_size(particles)),
        memory(100'000 + 40 * size),
        pt(padded(size)),
        eta(column<float>()),
        phi(column<float>()),
        tags(column<std::int32_t>()) {
    for (std::size_t k = 0; k < own_count; ++k) own[k] = column<float>();
  }

  static std::size_t checked_size(std::size_t particles) {
    if (particles <= max_event_particles) return particles;
    throw input_error(message("more than the limit of ", max_event_particles, " particles"));
  }

  template <class T>
  std::span<T> column() {
    const std::span<T> values = memory.take<T>(padded(size));
    std::ranges::fill(values.subspan(size), T{});
    return values;
  }

  STOCHJET_OUTLINE void keep_own(std::size_t i, std::array<float, max_own_features> values,
                                 std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) {
      if (!std::isfinite(values[k])) {
        throw input_error(message("own[", k, "] = ", values[k], " is not finite"));
      }
      own[k][i] = values[k];
    }
  }

  void check(const std::vector<std::pair<std::size_t, four_momentum>>& doubtful, float gev) const {
    for (const auto& [i, p] : doubtful) {
      check_components(p, i);
      const double most = std::max(p.e, p.p());
      if (most > most_gev * gev) refuse_particle(i, "a momentum of ", most, " is beyond 1e12 GeV");
    }
    double hardest = 0;
    for (std::size_t i = 0; i < size; ++i) {
      hardest = std::max(hardest, four_momentum{pt[i], eta[i]}.pt() * gev);
    }
    for (const auto& [i, p] : doubtful) check_energy(p, i, hardest);
  }
};

/// Reads any range, of which one that does not know its size is first copied, up to the limit.
template <class Range, class Tag, class Projection>
event_columns read_event(Range&& particles, Tag& tag_of, Projection& projection, float gev,
                         std::size_t own_count) {
  if constexpr (std::ranges::sized_range<Range>) {
    return event_columns(particles, tag_of, projection, gev, own_count);
  } else {
    using tagged = std::pair<four_momentum, particle_tag>;
    std::vector<tagged> copy;
    for (auto&& particle : particles) {
      try {
        copy.emplace_back(momentum_of(std::invoke(projection, particle)),
                          as_tag(std::invoke(tag_of, particle)));
      } catch (const input_error& problem) {
        refuse_particle(copy.size(), problem.what());
      }
      if (copy.size() > max_event_particles) break;
    }
    auto momentum = &tagged::first;
    auto tag = &tagged::second;
    return event_columns(copy, tag, momentum, gev, own_count);
  }
}

}  // namespace stochjet::detail
