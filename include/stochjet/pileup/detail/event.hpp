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
#include <tuple>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// An event as columns of floats, in GeV, each padded to whole registers with null vectors.
class event_columns {
 public:
  /// Reads the particles. `pt`, `eta` and `phi` hold px, py and pz until `to_polar`.
  template <std::ranges::sized_range Range, class Tag, class Projection>
  event_columns(Range&& particles, Tag& tagger, Projection& projection, float gev,
                std::size_t own_count)
      : event_columns(static_cast<std::size_t>(std::ranges::size(particles)), gev, own_count) {
    float* const px = pt.data();
    float* const py = eta.data();
    float* const pz = phi.data();
    float* const e = energy_.data();
    std::int32_t* const codes = tags.data();
    std::size_t i = 0;
    try {
      for (auto&& element : particles) {
        const four_momentum p = momentum_of(std::invoke(projection, element));
        const auto& given = std::invoke(tagger, element);
        // Not a copy: reading the two fresh bytes as one word would stall the processor.
        const particle_tag& tag = as_tag(given);
        px[i] = static_cast<float>(p.px);
        py[i] = static_cast<float>(p.py);
        pz[i] = static_cast<float>(p.pz);
        e[i] = static_cast<float>(p.e);
        codes[i] = static_cast<std::int32_t>(tag.from) | static_cast<std::int32_t>(tag.kind) << 8;
        if (own_count > 0) [[unlikely]] {
          std::tie(own[0][i], own[1][i], own[2][i], own[3][i]) =
              std::tie(tag.own[0], tag.own[1], tag.own[2], tag.own[3]);
        }
        ++i;
      }
    } catch (const input_error& problem) {
      refuse_particle(i, problem.what());
    }
    check_own(own_count);
  }

  /// Throws `input_error` for an unphysical particle. Leaves pT = 0 on a null vector, a ghost or a
  /// particle along the beam, which have no place.
  template <int Width>
  STOCHJET_HOST_LAYER void to_polar() {
    const floats<Width> scale = 1 / gev_;
    float* const pts = pt.data();
    float* const etas = eta.data();
    float* const phis = phi.data();
    const float* const energies = energy_.data();
    for (std::size_t i = 0, end = padded(size); i < end; i += Width) {
      const auto x = load<Width>(pts + i) * scale;
      const auto y = load<Width>(etas + i) * scale;
      const auto z = load<Width>(phis + i) * scale;
      const auto e = load<Width>(energies + i) * scale;
      const auto pt2 = max(1e-30, x * x + y * y);
      const auto transverse = sqrt(pt2);
      const auto p = sqrt(pt2 + z * z);
      if (any(!(p <= 1.001 * e + 1e-14 && e >= 0 && e <= most_gev))) [[unlikely]] {
        doubt(i, Width);
      }
      const auto growth = (p + abs(z)) / transverse;
      const auto abs_eta = log_of_positive(growth, growth - 1);
      const auto acute = acute_angle(abs(y), abs(x), transverse);
      const auto abs_phi = select(x < 0, std::numbers::pi - acute, acute);
      store(pts + i, select(transverse > max(1e-7 * abs(z), 1e-9), transverse, 0));
      store(etas + i, select(z < 0, -abs_eta, abs_eta));
      store(phis + i, select(y < 0, -abs_phi, abs_phi));
    }
    if (!doubtful_.empty()) check_energies();
  }

  /// Whether a tag, or the tag in each lane, has this origin or species.
  static STOCHJET_HOST_INLINE auto is(const auto& tag, origin from) {
    return (tag & 0xff) == static_cast<std::int32_t>(from);
  }

  static STOCHJET_HOST_INLINE auto is(const auto& tag, species kind) {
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

  event_columns(std::size_t particles, float gev, std::size_t own_count)
      : size(checked_size(particles)),
        memory(150'000 + 64 * size),
        pt(padded(size)),
        eta(column<float>()),
        phi(column<float>()),
        tags(column<std::int32_t>()),
        energy_(column<float>()),
        gev_(gev) {
    if (own_count > 0) std::ranges::generate(own, [this] { return column<float>(); });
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

  void check_own(std::size_t count) const {
    for (std::size_t k = 0; k < count; ++k) {
      for (std::size_t i = 0; i < size; ++i) {
        if (!(std::abs(own[k][i]) <= 1e15F)) {
          refuse_particle(i, "own[", k, "] = ", own[k][i], " is not a number within 1e15");
        }
      }
    }
  }

  /// Whether rounding can explain a low energy depends on the hardest particle, so that waits.
  STOCHJET_OUTLINE void doubt(std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      const four_momentum p{pt[i], eta[i], phi[i], energy_[i]};
      check_components(p, i);
      const double most = std::max(p.e, p.p());
      if (most > most_gev * gev_) refuse_particle(i, "a momentum of ", most, " is beyond 1e12 GeV");
      doubtful_.emplace_back(i, p);
    }
  }

  STOCHJET_OUTLINE void check_energies() const {
    const double hardest = std::ranges::max(pt) * gev_;
    for (const auto& [i, p] : doubtful_) check_energy(p, i, hardest);
  }

  std::span<float> energy_;
  std::vector<std::pair<std::size_t, four_momentum>> doubtful_;
  float gev_;
};

/// Reads any range, of which one that does not know its size is first copied, up to the limit.
template <class Range, class Tag, class Projection>
event_columns read_event(Range&& particles, Tag& tagger, Projection& projection, float gev,
                         std::size_t own_count) {
  if constexpr (std::ranges::sized_range<Range>) {
    return {particles, tagger, projection, gev, own_count};
  } else {
    using tagged = std::pair<four_momentum, particle_tag>;
    std::vector<tagged> copy;
    for (auto&& element : particles) {
      try {
        copy.emplace_back(momentum_of(std::invoke(projection, element)),
                          as_tag(std::invoke(tagger, element)));
      } catch (const input_error& problem) {
        refuse_particle(copy.size(), problem.what());
      }
      if (copy.size() > max_event_particles) break;
    }
    auto momentum = &tagged::first;
    auto tag = &tagged::second;
    return {copy, tag, momentum, gev, own_count};
  }
}

}  // namespace stochjet::detail
