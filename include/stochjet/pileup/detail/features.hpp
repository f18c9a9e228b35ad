#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stochjet/pileup/design.hpp>
#include <stochjet/pileup/detail/event.hpp>
#include <stochjet/pileup/detail/grid.hpp>
#include <stochjet/simd/rough.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// The sums of one neighbourhood, in one event.
template <int Width>
class neighbourhood_sums {
 public:
  /// Each sum is divided by `divisor`.
  STOCHJET_HOST_LAYER neighbourhood_sums(const neighbourhood& near, event_columns& event,
                                         std::span<const std::uint32_t> members,
                                         std::span<const std::int32_t> cell, float divisor)
      : sums_(near.sums),
        search_(event, members, cell, near.radius),
        stride_(padded(members.size())),
        weights_(event.memory.take<float>(stride_ * sums_.size())) {
    const float* const pt = search_.members().template sorted<Width>(event.pt, event.memory);
    for (std::size_t k = 0; k < sums_.size(); ++k) {
      for (std::size_t i = 0; i < members.size(); i += Width) {
        store(&weights_[k * stride_ + i],
              pow(load<Width>(pt + i), sums_[k].pt_power) * (1 / divisor));
      }
    }
  }

  STOCHJET_HOST_LAYER void focus(int strip) { search_.focus(strip); }

  /// Writes the features from `out` on, and returns their end.
  STOCHJET_HOST_LAYER floats<Width>* write(const particle_block<Width>& block,
                                           floats<Width>* out) const {
    for (std::size_t k = 0; k < sums_.size(); k += 4) {
      if (sums_.size() - k > 2) {
        write(block, k, out, std::make_index_sequence<4>{});
      } else {
        write(block, k, out, std::make_index_sequence<2>{});
      }
    }
    return out + sums_.size();
  }

 private:
  struct term {
    const float* weights;
    floats<Width> core2, sum;
  };

  /// Several sums in one pass.
  template <std::size_t... K>
  struct terms {
    std::array<term, sizeof...(K)> each;

    STOCHJET_HOST_INLINE void operator()(std::uint32_t member, const floats<Width>& d2,
                                         const lane_mask<Width>& inside) {
      const floats<Width> x = select(inside, d2, 0x1p127);
      ((each[K].sum += each[K].weights[member] * reciprocal_above(x + each[K].core2)), ...);
    }
  };

  /// A pass with room to spare does the last sum again.
  template <std::size_t... K>
  STOCHJET_HOST_LAYER void write(const particle_block<Width>& block, std::size_t first,
                                 floats<Width>* out, std::index_sequence<K...> /*sums*/) const {
    const std::array k{std::min(first + K, sums_.size() - 1)...};
    terms<K...> add{
        {term{weights_.data() + k[K] * stride_, sums_[k[K]].core * sums_[k[K]].core, 0}...}};
    search_.visit(block, add);
    ((out[k[K]] = log_of_positive(1 + add.each[K].sum, add.each[K].sum)), ...);
  }

  std::span<const neighbour_sum> sums_;
  neighbour_search<Width> search_;
  std::size_t stride_;
  std::span<float> weights_;
};

/// Computes the features of an event's particles of unknown origin, a block at a time.
template <int Width>
class feature_maker {
 public:
  /// `level` is ν, the number of pileup tracks over the design's `even_tracks`.
  STOCHJET_HOST_LAYER feature_maker(event_columns& event, const pileup_design& design, float level)
      : event_(event),
        design_(design),
        level_(level),
        cell_(event.memory.take<std::int32_t>(padded(event.size))) {
    classify();
  }

  /// Calls `take(region, indices, features)`, where lane i belongs to particle `indices[i]`.
  template <class Take>
  STOCHJET_HOST_LAYER void for_each_block(Take& take) {
    std::vector<floats<Width>> features(max_features);
    std::vector<neighbourhood_sums<Width>> sums;
    for (const region where : all_regions) {
      const feature_list& list = design_.features(where);
      sums.clear();
      for (const neighbourhood& near : list.neighbourhoods) {
        const float divisor = near.of == origin::leading_vertex ? 1 : 1 + level_;
        sums.push_back(
            neighbourhood_sums<Width>(near, event_, members(near, where), cell_, divisor));
      }
      const cell_order sorted(judged_[index_of(where)], cell_, event_.memory);
      for (int strip = 0; strip < strips; ++strip) {
        auto rest = sorted.in_strip(strip);
        if (rest.empty()) continue;
        for (auto& each : sums) each.focus(strip);
        while (!rest.empty()) {
          const particle_block<Width> block(event_, rest, cell_);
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
  float least_neighbour_pt(origin of) const {
    float least = std::numeric_limits<float>::max();
    for (const region where : all_regions) {
      for (const neighbourhood& near : design_.features(where).neighbourhoods) {
        if (near.of == of) least = std::min(least, near.min_pt);
      }
    }
    return least;
  }

  /// Finds each particle's cell, each region's particles, and those that may be neighbours.
  STOCHJET_HOST_LAYER void classify() {
    const auto list = [this] { return index_list(event_.size, event_.memory); };
    index_list central = list();
    index_list forward = list();
    std::array near{list(), list(), list()};
    const std::array least{least_neighbour_pt(origin::unknown),
                           least_neighbour_pt(origin::leading_vertex),
                           least_neighbour_pt(origin::pileup)};
    for (std::size_t i = 0; i < event_.size; i += Width) {
      const auto pt = load<Width>(&event_.pt[i]);
      const auto eta = load<Width>(&event_.eta[i]);
      const auto tag = load<Width>(&event_.tags[i]);
      store(&cell_[i], cell_of(eta, load<Width>(&event_.phi[i])));
      const auto unknown = event_columns::is(tag, origin::unknown) && pt > 0;
      const auto judged = unknown && pt >= design_.soft_pt && pt <= design_.hard_pt;
      const auto tracked = abs(eta) < design_.tracker_eta;
      central.add_if(judged && tracked, i);
      forward.add_if(judged && !tracked, i);
      near[0].add_if(unknown && pt > least[0], i);
      near[1].add_if(event_columns::is(tag, origin::leading_vertex) && pt > least[1], i);
      near[2].add_if(event_columns::is(tag, origin::pileup) && pt > least[2], i);
    }
    judged_ = {central.finish(), forward.finish()};
    neighbours_ = {near[0].finish(), near[1].finish(), near[2].finish()};
  }

  /// Those that are in reach of the region.
  std::span<const std::uint32_t> members(const neighbourhood& near, region where) {
    const std::span<const std::uint32_t> candidates = neighbours_[index_of(near.of)];
    const float outwards = where == region::central ? 1 : -1;
    index_list chosen(candidates.size(), event_.memory);
    for (const std::uint32_t i : candidates) {
      const float beyond = outwards * (std::abs(event_.eta[i]) - design_.tracker_eta);
      chosen.add_if(std::min(event_.pt[i] - near.min_pt, near.radius - beyond) > 0, i);
    }
    return chosen.finish();
  }

  STOCHJET_HOST_LAYER floats<Width> value_of(attribute a,
                                             const particle_block<Width>& block) const {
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
  std::span<std::int32_t> cell_;
  std::array<std::span<const std::uint32_t>, 2> judged_;      ///< By region.
  std::array<std::span<const std::uint32_t>, 3> neighbours_;  ///< By origin.
};

}  // namespace stochjet::detail
