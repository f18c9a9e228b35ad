#pragma once

#include <cstddef>
#include <stochjet/mixture/subset.hpp>
#include <utility>
#include <vector>

namespace stochjet {

/// A range with one weight for each particle of an event, in their order: the probability that it
/// comes from the leading vertex.
class pileup_weights {
 public:
  pileup_weights(std::vector<float> weights, std::vector<float> pt, std::size_t pileup_tracks,
                 bool has_tracks)
      : weights_(std::move(weights)),
        pt_(std::move(pt)),
        pileup_tracks_(pileup_tracks),
        has_tracks_(has_tracks) {}

  std::size_t size() const { return weights_.size(); }
  auto begin() const { return weights_.begin(); }
  auto end() const { return weights_.end(); }
  float operator[](std::size_t i) const { return weights_[i]; }

  /// False flags an event with no track in the tracker: its pileup could not be measured, and it
  /// passed unchanged.
  bool has_tracks() const { return has_tracks_; }
  std::size_t pileup_tracks() const { return pileup_tracks_; }

  /// The share of the scalar pT of these particles, such as an unfiltered jet's, that is pileup.
  template <index_range Indices>
  double pileup_fraction(Indices&& indices) const {
    return detail::mean_over(
        indices, size(), [this](std::size_t i) { return 1 - double{weights_[i]}; },
        [this](std::size_t i) { return pt_[i]; });
  }

 private:
  std::vector<float> weights_;
  std::vector<float> pt_;
  std::size_t pileup_tracks_;
  bool has_tracks_;
};

}  // namespace stochjet
