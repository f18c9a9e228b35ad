#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <numeric>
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
STOCHJET_HOST_INLINE auto cell_of(const floats<Width>& eta, const floats<Width>& phi) {
  const auto bin = [](const floats<Width>& from_centre, int bins) {
    return convert<std::int32_t>(min(max(from_centre + bins / 2, 0), bins - 1));
  };
  return bin(eta * (1 / strip_height), strips) * sectors + bin(phi * (1 / sector_width), sectors);
}

/// Indices of particles, with room to read or write a whole register from any of them on.
class index_list {
 public:
  index_list(std::size_t capacity, scratch& memory)
      : begin_(memory.take<std::uint32_t>(capacity + widest).data()), end_(begin_) {}

  /// Of the particles from `first` on, those for which the condition holds.
  template <int Width>
  STOCHJET_HOST_INLINE void add_if(const lane_mask<Width>& condition, std::size_t first) {
    end_ = append_if(condition, static_cast<std::uint32_t>(first), end_);
  }

  void add_if(bool condition, std::uint32_t i) {
    *end_ = i;
    end_ += condition;
  }

  std::span<const std::uint32_t> finish() {
    std::fill_n(end_, widest, 0);
    return {begin_, end_};
  }

 private:
  std::uint32_t* begin_;
  std::uint32_t* end_;
};

/// Particles in the order of their cells, and within a cell in the order given. With `Keys` equal
/// to `sectors`, the order of their sectors.
template <int Keys = cells>
class cell_order {
 public:
  cell_order(std::span<const std::uint32_t> indices, std::span<const std::int32_t> cell,
             scratch& memory)
      : starts_(memory.take<std::uint32_t>(Keys + 2).data()),
        order_(memory.take<std::uint32_t>(indices.size() + widest).data()) {
    const auto key = [cell](std::uint32_t i) {
      return Keys == cells ? cell[i] : cell[i] & (sectors - 1);
    };
    std::fill_n(starts_, Keys + 2, 0);
    std::uint32_t* const next = starts_ + 1;
    for (const std::uint32_t i : indices) ++next[key(i) + 1];
    std::partial_sum(starts_, starts_ + Keys + 2, starts_);
    for (const std::uint32_t i : indices) order_[next[key(i)]++] = i;
    std::fill_n(order_ + indices.size(), widest, 0);
  }

  /// The place of the first particle with this key or a later one.
  std::uint32_t start(int key) const { return starts_[key]; }

  // A whole register may be read from any element of these on.
  std::span<const std::uint32_t> all() const { return {order_, start(Keys)}; }

  std::span<const std::uint32_t> in_strip(int strip) const {
    return {order_ + start(strip * sectors), order_ + start((strip + 1) * sectors)};
  }

  /// `column[all()[k]]` for each k, padded.
  template <int Width>
  STOCHJET_HOST_LAYER const float* sorted(std::span<const float> column, scratch& memory) const {
    float* const values = memory.take<float>(start(Keys) + widest).data();
    for (std::size_t k = 0; k < start(Keys); k += Width) {
      store(values + k, load_each<Width>(column.data(), order_ + k));
    }
    std::fill_n(values + start(Keys), widest, 0);
    return values;
  }

 private:
  std::uint32_t* starts_;
  std::uint32_t* order_;
};

/// Up to `Width` particles of one strip, in the order of their sectors.
template <int Width>
struct particle_block {
  std::span<const std::uint32_t> indices;
  floats<Width> eta, phi;
  int first_sector, last_sector;

  /// The first of `rest`. Spare lanes hold other particles, whose results mean nothing.
  STOCHJET_HOST_LAYER particle_block(const event_columns& event,
                                     std::span<const std::uint32_t> rest,
                                     std::span<const std::int32_t> cell)
      : indices(rest.first(std::min<std::size_t>(Width, rest.size()))),
        eta(load_each<Width>(event.eta.data(), rest.data())),
        phi(load_each<Width>(event.phi.data(), rest.data())),
        first_sector(cell[indices.front()] & (sectors - 1)),
        last_sector(cell[indices.back()] & (sectors - 1)) {}
};

/// A set of particles that can be searched for those within `radius` of a block.
template <int Width>
class neighbour_search {
 public:
  STOCHJET_HOST_LAYER neighbour_search(event_columns& event, std::span<const std::uint32_t> members,
                                       std::span<const std::int32_t> cell, float radius)
      : radius_(radius),
        sector_reach_(static_cast<int>(radius / sector_width + 1.01F)),
        order_(members, cell, event.memory),
        eta_(order_.sorted<Width>(event.eta, event.memory)),
        phi_(order_.sorted<Width>(event.phi, event.memory)),
        window_(event.memory.take<std::uint32_t>(members.size() + 2 * widest).data()),
        marks_(event.memory.take<mark>(members.size() / Width + 1)) {}

  /// The members in the order that `visit` numbers them.
  const cell_order<sectors>& members() const { return order_; }

  /// Lists the members that are in reach of a strip, for `visit`.
  STOCHJET_HOST_LAYER void focus(int strip) {
    const float low = (static_cast<float>(strip) - 0.5F * strips) * strip_height;
    const floats<Width> above = strip == 0 ? -100 : low - radius_ - 0.001F;
    const floats<Width> below = strip == strips - 1 ? 100 : low + strip_height + radius_ + 0.001F;
    std::uint32_t* end = window_;
    std::uint32_t first = 0;
    for (mark& each : marks_) {
      const auto eta = load<Width>(eta_ + first);
      const auto near = eta > above && eta < below;
      each = {static_cast<std::uint32_t>(end - window_), instructions<Width>::bits(near.raw)};
      end = append_if(near, first, end);
      first += Width;
    }
  }

  /// Calls `add(member, ΔR², whether 0 < ΔR < radius)` for at least every member within the radius
  /// of a particle of the block. Their order does not depend on the width.
  template <class Add>
  STOCHJET_HOST_LAYER void visit(const particle_block<Width>& block, Add& add) const {
    const int low = block.first_sector - sector_reach_;
    const int high = block.last_sector + sector_reach_ + 1;
    const floats<Width> radius2 = radius_ * radius_;
    for (int turn = low < 0 ? -1 : 0; turn * sectors < high; ++turn) {
      const floats<Width> phi = block.phi - static_cast<float>(turn * sectors) * sector_width;
      const std::uint32_t* const end = in_window(std::min(high - turn * sectors, sectors));
      for (const std::uint32_t* m = in_window(std::max(low - turn * sectors, 0)); m != end; ++m) {
        const floats<Width> d_eta = block.eta - eta_[*m];
        const floats<Width> d_phi = phi - phi_[*m];
        const floats<Width> d2 = d_eta * d_eta + d_phi * d_phi;
        add(*m, d2, d2 > 0 && d2 < radius2);
      }
    }
  }

 private:
  /// For a register of members: how many before it are in the window, and which of its own are.
  struct mark {
    std::uint32_t before, bits;
  };

  STOCHJET_HOST_INLINE const std::uint32_t* in_window(int sector) const {
    const std::uint32_t member = order_.start(sector);
    const mark& at = marks_[member / Width];
    return window_ + at.before + std::popcount(at.bits & ((1U << member % Width) - 1));
  }

  float radius_;
  int sector_reach_;
  cell_order<sectors> order_;
  const float* eta_;
  const float* phi_;
  std::uint32_t* window_;
  std::span<mark> marks_;
};

}  // namespace stochjet::detail
