#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stochjet/pileup/design.hpp>
#include <stochjet/pileup/detail/event.hpp>
#include <stochjet/pileup/detail/grid.hpp>
#include <vector>

namespace stochjet::detail {

/// The sums of one neighbourhood, in one event.
template <int Width>
class neighbourhood_sums {
 public:
  /// Each sum is divided by `divisor`.
  STOCHJET_LAYER neighbourhood_sums(const neighbourhood& near, event_columns& event,
                                    std::span<const std::uint32_t> members,
                                    std::span<const std::int32_t> cell, float divisor)
      : sums_(near.sums),
        search_(event, members, cell, near.radius, event.memory),
        stride_(padded(members.size())),
        weights_(event.memory.take<float>(stride_ * sums_.size())) {
    for (std::size_t i = 0; i < members.size(); i += Width) {
      const floats<Width> pt = load_each<Width>(event.pt.data(), &members[i]);
      for (std::size_t k = 0; k < sums_.size(); ++k) {
        store(&weights_[k * stride_ + i], pow(pt, sums_[k].pt_power) * (1 / divisor));
      }
    }
  }

  void focus(int strip) { search_.focus(strip); }

  /// Writes the features from `out` on, and returns their end.
  STOCHJET_LAYER floats<Width>* write(const particle_block<Width>& block,
                                      floats<Width>* out) const {
    for (std::size_t k = 0; k < sums_.size(); k += 2) {
      // An odd sum out is done twice: the pass costs more than its divisions.
      const std::size_t other = std::min(k + 1, sums_.size() - 1);
      two_sums add{term_of(k), term_of(other)};
      search_.visit(block, add);
      out[k] = add.first.feature();
      out[other] = add.second.feature();
    }
    return out + sums_.size();
  }

 private:
  struct term {
    const float* weights;
    floats<Width> core2, sum;

    STOCHJET_INLINE void add(std::uint32_t rank, const floats<Width>& d2,
                             const lane_mask<Width>& inside) {
      sum += select(inside, weights[rank] / (d2 + core2), 0);
    }

    STOCHJET_INLINE floats<Width> feature() const { return log_of_positive(1 + sum, sum); }
  };

  struct two_sums {
    term first, second;

    STOCHJET_INLINE void operator()(std::uint32_t rank, const floats<Width>& d2,
                                    const lane_mask<Width>& inside) {
      first.add(rank, d2, inside);
      second.add(rank, d2, inside);
    }
  };

  STOCHJET_INLINE term term_of(std::size_t k) const {
    return {weights_.data() + k * stride_, sums_[k].core * sums_[k].core, 0};
  }

  std::span<const neighbour_sum> sums_;
  neighbour_search search_;
  std::size_t stride_;
  std::span<float> weights_;
};

/// Computes the features of an event's particles of unknown origin, a block at a time.
template <int Width>
class feature_maker {
 public:
  /// `level` is ν, the number of pileup tracks over the design's `even_tracks`.
  STOCHJET_LAYER feature_maker(event_columns& event, const pileup_design& design, float level)
      : event_(event),
        design_(design),
        level_(level),
        keys_(event.memory.take<std::int32_t>(padded(event.size))),
        neighbours_(classify()),
        sorted_(keys_.first(event.size), (no_region + 1) * cells, event.memory) {}

  /// Calls `take(region, indices, features)`, where lane i belongs to particle `indices[i]`.
  template <class Take>
  STOCHJET_LAYER void for_each_block(Take& take) {
    std::vector<floats<Width>> features(max_features);
    std::vector<neighbourhood_sums<Width>> sums;
    for (const region where : all_regions) {
      const feature_list& list = design_.features(where);
      sums.clear();
      for (const neighbourhood& near : list.neighbourhoods) {
        const float divisor = near.of == origin::leading_vertex ? 1 : 1 + level_;
        sums.push_back(neighbourhood_sums<Width>(near, event_, members(near), keys_, divisor));
      }
      for (int strip = 0; strip < strips; ++strip) {
        const int first_cell = static_cast<int>(where) * cells + strip * sectors;
        auto rest = sorted_(first_cell, first_cell + sectors);
        if (rest.empty()) continue;
        for (auto& each : sums) each.focus(strip);
        while (!rest.empty()) {
          const particle_block<Width> block(event_, rest, keys_);
          floats<Width>* end = features.data();
          for (const attribute a : list.attributes) *end++ = value_of(a, block);
          for (const auto& each : sums) end = each.write(block, end);
          take(where, block.indices, std::span<const floats<Width>>(features.data(), end));
          rest = rest.subspan(block.indices.size());
        }
      }
    }
  }

 private:
  static constexpr int no_region = 3;

  float least_neighbour_pt(origin of) const {
    float least = std::numeric_limits<float>::max();
    for (const region where : all_regions) {
      for (const neighbourhood& near : design_.features(where).neighbourhoods) {
        if (near.of == of) least = std::min(least, near.min_pt);
      }
    }
    return least;
  }

  /// Sets each particle's key to region · cells + cell. Returns those that are in some
  /// neighbourhood, in the order of their strips.
  STOCHJET_LAYER std::span<const std::uint32_t> classify() {
    using integers = typename floats<Width>::index;
    const floats<Width> least_unknown = least_neighbour_pt(origin::unknown);
    const floats<Width> least_leading = least_neighbour_pt(origin::leading_vertex);
    const floats<Width> least_pileup = least_neighbour_pt(origin::pileup);
    const auto found = event_.memory.take<std::uint32_t>(padded(event_.size) + 1);
    std::uint32_t* end = found.data();
    for (std::size_t i = 0; i < event_.size; i += Width) {
      const auto pt = load<Width>(&event_.pt[i]);
      const auto eta = load<Width>(&event_.eta[i]);
      const auto tag = load<Width>(&event_.tags[i]);
      const auto unknown = event_columns::is(tag, origin::unknown);
      const auto outside = select(abs(eta) < design_.tracker_eta, integers(0), cells);
      const auto group = select(pt < design_.soft_pt, integers(2 * cells), outside);
      store(&keys_[i], select(unknown && pt > 0, group, no_region * cells) +
                           cell_of(eta, load<Width>(&event_.phi[i])));
      const auto least =
          select(unknown, least_unknown,
                 select(event_columns::is(tag, origin::pileup), least_pileup, least_leading));
      end = append_if(pt > least, static_cast<std::uint32_t>(i), end);
    }
    return by_strip({found.data(), end});
  }

  std::span<const std::uint32_t> by_strip(std::span<const std::uint32_t> indices) {
    const auto strip = event_.memory.take<std::int32_t>(indices.size());
    std::ranges::transform(indices, strip.begin(),
                           [this](std::uint32_t i) { return keys_[i] % cells / sectors; });
    const auto result = event_.memory.take<std::uint32_t>(indices.size());
    std::ranges::transform(buckets(strip, strips, event_.memory)(0, strips), result.begin(),
                           [indices](std::uint32_t k) { return indices[k]; });
    return result;
  }

  /// Padded, as `buckets` are.
  std::span<const std::uint32_t> members(const neighbourhood& near) {
    const auto chosen = event_.memory.take<std::uint32_t>(neighbours_.size() + widest);
    std::size_t count = 0;
    for (const std::uint32_t i : neighbours_) {
      chosen[count] = i;
      count += unsigned{event_columns::is(event_.tags[i], near.of)} &
               unsigned{event_.pt[i] > near.min_pt};
    }
    std::ranges::fill(chosen.subspan(count, widest), 0);
    return chosen.first(count);
  }

  STOCHJET_LAYER floats<Width> value_of(attribute a, const particle_block<Width>& block) const {
    const std::uint32_t* const at = block.indices.data();
    switch (a) {
      case attribute::log_pt:
        return log(load_each<Width>(event_.pt.data(), at));
      case attribute::abs_eta:
        return abs(block.eta);
      case attribute::photon: {
        const auto tag = load_each<Width>(event_.tags.data(), at);
        return select(event_columns::is(tag, species::photon), 1,
                      select(event_columns::is(tag, species::unspecified), floats<Width>(0), -1));
      }
      case attribute::log_level:
        return log1p(floats<Width>(level_));
      default:
        return load_each<Width>(event_.own[index_of(a) - index_of(attribute::own_0)].data(), at);
    }
  }

  event_columns& event_;
  const pileup_design& design_;
  float level_;
  std::span<std::int32_t> keys_;
  std::span<const std::uint32_t> neighbours_;
  buckets sorted_;
};

}  // namespace stochjet::detail
