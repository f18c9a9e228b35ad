#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>
#include <stochjet/pileup/detail/event.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/memory.hpp>

// Finding neighbours. The plane is cut into strips of η, and each strip into sectors of φ. Sorted
// by cell, the particles in one register lie close together, and share one run of neighbours.

namespace stochjet::detail {

inline constexpr int strips = 40;
inline constexpr int sectors = 64;
inline constexpr int cells = strips * sectors;
inline constexpr float strip_height = 0.25F;
inline constexpr float sector_width = 2 * std::numbers::pi_v<float> / sectors;

/// strip · sectors + sector. The outermost strips reach to any η.
template <int Width>
STOCHJET_INLINE auto cell_of(const floats<Width>& eta, const floats<Width>& phi) {
  const auto bin = [](const floats<Width>& from_centre, int bins) {
    return convert<std::int32_t>(min(max(from_centre + bins / 2, 0), bins - 1));
  };
  return bin(eta * (1 / strip_height), strips) * sectors + bin(phi * (1 / sector_width), sectors);
}

/// Indices in the order of their keys, and for equal keys in their own order.
class buckets {
 public:
  buckets(std::span<const std::int32_t> keys, int count, scratch& memory)
      : starts_(memory.take<std::uint32_t>(static_cast<std::size_t>(count) + 2)),
        order_(memory.take<std::uint32_t>(keys.size() + widest)) {
    std::ranges::fill(starts_, 0);
    std::uint32_t* const next = starts_.data() + 1;
    for (const std::int32_t key : keys) ++next[key + 1];
    std::uint32_t sum = 0;
    for (std::uint32_t& start : starts_) start = sum += start;
    std::uint32_t i = 0;
    for (const std::int32_t key : keys) order_[next[key]++] = i++;
    std::ranges::fill(order_.last(widest), 0);
  }

  /// The indices with keys in [first, last). A whole register may be read from any of them on.
  std::span<const std::uint32_t> operator()(int first, int last) const {
    const std::uint32_t* const start = starts_.data();
    return {order_.data() + start[first], order_.data() + start[last]};
  }

 private:
  std::span<std::uint32_t> starts_;
  std::span<std::uint32_t> order_;
};

/// Up to `Width` particles of one strip, in the order of their sectors.
template <int Width>
struct particle_block {
  std::span<const std::uint32_t> indices;
  floats<Width> eta, phi;
  int first_sector, last_sector;

  /// The first of `rest`. Spare lanes hold other particles, whose results mean nothing.
  STOCHJET_LAYER particle_block(const event_columns& event, std::span<const std::uint32_t> rest,
                                std::span<const std::int32_t> keys)
      : indices(rest.first(std::min<std::size_t>(Width, rest.size()))),
        eta(load_each<Width>(event.eta.data(), rest.data())),
        phi(load_each<Width>(event.phi.data(), rest.data())),
        first_sector(keys[indices.front()] & (sectors - 1)),
        last_sector(keys[indices.back()] & (sectors - 1)) {}
};

/// A set of particles that can be searched for those within `radius` of a block.
class neighbour_search {
 public:
  /// `members` are indices into the event, in the order of their strips. `cell` ends in each
  /// particle's cell, as `cell[i] % cells`.
  neighbour_search(const event_columns& event, std::span<const std::uint32_t> members,
                   std::span<const std::int32_t> cell, float radius, scratch& memory)
      : radius_(radius),
        sector_reach_(static_cast<int>(radius / sector_width + 1.01F)),
        members_(memory.take<member>(members.size())),
        window_(memory.take<member>(members.size() + 1)) {
    std::uint32_t rank = 0;
    for (const std::uint32_t i : members) {
      const auto at = static_cast<std::uint32_t>(cell[i]) % cells;
      members_[rank] = {event.eta[i], event.phi[i], rank, at % sectors};
      ++rank;
      ++strip_starts_[at / sectors + 1];
    }
    for (std::size_t s = 0; s < strips; ++s) strip_starts_[s + 1] += strip_starts_[s];
  }

  /// Sorts the members that are in reach of a strip by sector, for `visit`.
  void focus(int strip) {
    const int reach = static_cast<int>(radius_ / strip_height + 1.01F);
    const std::size_t first = strip_starts_[static_cast<std::size_t>(std::max(strip - reach, 0))];
    const std::size_t last =
        strip_starts_[static_cast<std::size_t>(std::min(strip + reach + 1, strips))];
    const float centre = (static_cast<float>(strip) + 0.5F - 0.5F * strips) * strip_height;
    const bool outermost = strip == 0 || strip == strips - 1;
    const float half = outermost ? 100 : strip_height / 2 + radius_ + 0.001F;
    const auto near = [=](const member& m) { return std::uint32_t{std::abs(m.eta - centre) < half}; };

    // Those out of reach are not counted, and all land on the last place, so nothing branches.
    const std::span<const member> candidates = members_.subspan(first, last - first);
    const auto spare = static_cast<std::uint32_t>(members_.size());
    sector_starts_.fill(0);
    std::uint32_t* const next = sector_starts_.data() + 1;
    for (const member& m : candidates) next[m.sector + 1] += near(m);
    std::uint32_t sum = 0;
    for (std::uint32_t& start : sector_starts_) start = sum += start;
    for (const member& m : candidates) {
      const std::uint32_t wanted = near(m);
      const std::uint32_t place = next[m.sector];
      next[m.sector] = place + wanted;
      window_[spare + wanted * (place - spare)] = m;
    }
  }

  /// Calls `add(rank in members, ΔR², whether 0 < ΔR < radius)` for at least every member within
  /// the radius of a particle of the block. Their order does not depend on the width.
  template <int Width, class Add>
  STOCHJET_LAYER void visit(const particle_block<Width>& block, Add& add) const {
    const int low = block.first_sector - sector_reach_;
    const int high = block.last_sector + sector_reach_ + 1;
    const floats<Width> radius2 = radius_ * radius_;
    const std::uint32_t* const start = sector_starts_.data();
    for (int turn = low < 0 ? -1 : 0; turn * sectors < high; ++turn) {
      const floats<Width> phi = block.phi - static_cast<float>(turn * sectors) * sector_width;
      const member* m = window_.data() + start[std::max(low - turn * sectors, 0)];
      const member* const end = window_.data() + start[std::min(high - turn * sectors, sectors)];
      for (; m != end; ++m) {
        const floats<Width> d_eta = block.eta - m->eta;
        const floats<Width> d_phi = phi - m->phi;
        const floats<Width> d2 = d_eta * d_eta + d_phi * d_phi;
        add(m->rank, d2, d2 > 0 && d2 < radius2);
      }
    }
  }

 private:
  struct member {
    float eta, phi;
    std::uint32_t rank, sector;
  };

  float radius_;
  int sector_reach_;
  std::span<member> members_;
  std::span<member> window_;
  std::array<std::uint32_t, strips + 1> strip_starts_{};
  std::array<std::uint32_t, sectors + 2> sector_starts_{};
};

}  // namespace stochjet::detail
