#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stochjet/error.hpp>
#include <stochjet/pileup/particle_tag.hpp>
#include <string_view>
#include <vector>

// What the filter looks at. Momenta here are in GeV, whatever the unit of the events.

namespace stochjet {

/// Inside the tracker, or outside. Each has its own features.
enum class region : std::uint8_t { central, forward };

inline constexpr std::array<std::string_view, 2> region_names{"central", "forward"};

/// A feature that needs no neighbours.
enum class attribute : std::uint8_t {
  log_pt,
  abs_eta,
  photon,     ///< 1 for a photon, 0 for an unspecified species, and −1 for any other.
  log_level,  ///< ln(1 + ν), with ν the number of pileup tracks over `even_tracks`.
  own_0,      ///< `particle_tag::own[0]`, and so on.
  own_1,
  own_2,
  own_3,
};

/// The feature ln(1 + Σ pT^pt_power / (ΔR² + core²)). A sum over pileup tracks or over particles of
/// unknown origin grows with the pileup, and so is first divided by 1 + ν. The reciprocal is taken
/// as straight between powers of two, which serves as well and needs no division.
struct neighbour_sum {
  float pt_power = 1;
  float core = 0.1F;

  friend bool operator==(const neighbour_sum&, const neighbour_sum&) = default;
};

/// The particles of one origin above `min_pt`, at 0 < ΔR < `radius`, and the sums over them.
struct neighbourhood {
  origin of = origin::leading_vertex;
  float min_pt = 0;
  float radius = 0.4F;
  std::vector<neighbour_sum> sums = {};

  friend bool operator==(const neighbourhood&, const neighbourhood&) = default;
};

/// A region's features, in order: the attributes, and then the sums of each neighbourhood.
struct feature_list {
  std::vector<attribute> attributes = {};
  std::vector<neighbourhood> neighbourhoods = {};

  std::size_t size() const {
    std::size_t features = attributes.size();
    for (const neighbourhood& near : neighbourhoods) features += near.sums.size();
    return features;
  }

  friend bool operator==(const feature_list&, const feature_list&) = default;
};

inline constexpr std::size_t max_features = 64;

struct pileup_design {
  float gev = 1;             ///< One GeV in the unit of the events: 1000 for MeV.
  float tracker_eta = 2.5F;  ///< Charged particles have a vertex for |η| below this.
  /// A particle below this is not judged by itself: its odds are `soft_odds` : ν.
  float soft_pt = 0.35F;
  /// One above this keeps its whole momentum. Few samples hold enough isolated photons to teach
  /// that.
  float hard_pt = 20;
  float least_weight = 0.02F;  ///< Weights up to this become 0.
  /// The number of pileup tracks at which the two components have even odds.
  float even_tracks = 100;

  // Training measures these two.
  float soft_odds = 1;
  float typical_pt = 0.3F;  ///< The median pT of a particle, which tells a wrong unit.

  feature_list central{
      {attribute::log_pt, attribute::abs_eta, attribute::photon, attribute::log_level},
      {{origin::leading_vertex, 0, 0.4F, {{1, 0.02F}, {0, 0.05F}}},
       {origin::leading_vertex, 0, 1.2F, {{0.5F, 0.05F}, {0, 0.2F}, {1, 0.5F}, {0, 0.6F}}},
       {origin::unknown, 1, 0.25F, {{2, 0.03F}, {1, 0.1F}}},
       {origin::pileup, 1.2F, 0.4F, {{1, 0.1F}, {2, 0.03F}}}}};
  feature_list forward{{attribute::log_pt, attribute::abs_eta, attribute::log_level},
                       {{origin::leading_vertex, 0, 1, {{0.5F, 0.05F}, {1, 0.4F}}},
                        {origin::unknown, 1.2F, 0.3F, {{1.5F, 0.04F}, {1, 0.15F}}},
                        {origin::unknown, 2, 0.8F, {{1, 0.3F}, {2, 0.15F}}}}};

  const feature_list& features(region where) const {
    return where == region::central ? central : forward;
  }

  feature_list& features(region where) { return where == region::central ? central : forward; }

  /// Throws `option_error` for a value that makes no sense.
  void check() const;

  friend bool operator==(const pileup_design&, const pileup_design&) = default;
};

namespace detail {

inline constexpr std::array all_regions{region::central, region::forward};

constexpr std::size_t index_of(auto enumerator) { return static_cast<std::size_t>(enumerator); }

/// How many of `particle_tag::own` the design reads.
inline std::size_t own_features(const pileup_design& design) {
  std::size_t count = 0;
  for (const region where : all_regions) {
    for (const attribute a : design.features(where).attributes) {
      if (index_of(a) >= index_of(attribute::own_0) + count) {
        count = index_of(a) - index_of(attribute::own_0) + 1;
      }
    }
  }
  return count;
}

}  // namespace detail

inline void pileup_design::check() const {
  using detail::check_within;
  check_within("gev", gev, 1e-4, 1e10);
  check_within("tracker_eta", tracker_eta, 0.1, 10);
  check_within("soft_pt", soft_pt, 0, 100);
  check_within("hard_pt", hard_pt, soft_pt, 1e12);
  check_within("least_weight", least_weight, 0, 0.99);
  check_within("even_tracks", even_tracks, 0.5, 1e6);
  check_within("soft_odds", soft_odds, 1e-6, 1e6);
  check_within("typical_pt", typical_pt, 1e-4, 1e4);
  for (const region where : detail::all_regions) {
    check_within("the number of features", static_cast<double>(features(where).size()), 1,
                 max_features);
    for (const neighbourhood& near : features(where).neighbourhoods) {
      if (near.sums.empty()) throw option_error("a neighbourhood has no sums");
      check_within("min_pt", near.min_pt, 0, 1e4);
      check_within("radius", near.radius, 0.005, 3);
      for (const neighbour_sum& sum : near.sums) {
        check_within("pt_power", sum.pt_power, 0, 2);
        check_within("core", sum.core, 0.001, 10);
      }
    }
  }
}

}  // namespace stochjet
