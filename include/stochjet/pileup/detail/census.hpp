#pragma once

#include <cstddef>
#include <stochjet/error.hpp>
#include <stochjet/pileup/design.hpp>
#include <stochjet/pileup/detail/event.hpp>

namespace stochjet::detail {

/// The counts that set an event's odds, and that show whether the model can judge it.
struct census {
  std::size_t placed = 0;  ///< Particles with a direction; the others are in no count.
  std::size_t too_hard = 0;
  std::size_t too_soft = 0;
  // In the tracker:
  std::size_t leading_tracks = 0;
  std::size_t pileup_tracks = 0;
  std::size_t loose_tracks = 0;  ///< Charged, with no vertex.

  /// How far a median pT may lie from the typical one. The next unit is a factor of 1,000 away.
  static constexpr float unit_margin = 100;

  template <int Width>
  static STOCHJET_HOST_LAYER census of(const event_columns& event, const pileup_design& design) {
    typename floats<Width>::index all;
    auto hard = all;
    auto soft = all;
    auto leading = all;
    auto pileup = all;
    auto loose = all;
    for (std::size_t i = 0; i < event.size; i += Width) {
      const auto pt = load<Width>(&event.pt[i]);
      const auto tag = load<Width>(&event.tags[i]);
      const auto has_place = pt > 0;
      const auto tracked = has_place && abs(load<Width>(&event.eta[i])) < design.tracker_eta;
      const auto is = [&tag](auto what) { return event_columns::is(tag, what); };
      all = count_if(has_place, all);
      hard = count_if(pt > design.typical_pt * unit_margin, hard);
      soft = count_if(has_place && pt < design.typical_pt / unit_margin, soft);
      leading = count_if(tracked && is(origin::leading_vertex), leading);
      pileup = count_if(tracked && is(origin::pileup), pileup);
      loose = count_if(tracked && is(origin::unknown) && is(species::charged), loose);
    }
    return {total(all), total(hard), total(soft), total(leading), total(pileup), total(loose)};
  }

  bool has_tracks() const { return leading_tracks + pileup_tracks > 0; }

  /// The pileup tracks, with their share of those that have no vertex.
  double pileup_estimate() const {
    if (pileup_tracks == 0) return 0;
    const auto with_vertex = static_cast<double>(leading_tracks + pileup_tracks);
    return static_cast<double>(pileup_tracks) *
           (1 + static_cast<double>(loose_tracks) / with_vertex);
  }

  STOCHJET_OUTLINE void check(const pileup_design& design) const {
    if (pileup_tracks == 0 && loose_tracks > leading_tracks) {
      throw input_error(message(loose_tracks, " of the ", loose_tracks + leading_tracks,
                                " charged particles within |eta| < ", design.tracker_eta,
                                " have no vertex, and none is from pileup; the filter needs their "
                                "vertices to measure the pileup"));
    }
    // A few hard particles with no pileup are no sign of anything, and pass unchanged in any unit.
    const bool hard = 2 * too_hard > placed;
    if ((hard || 2 * too_soft > placed) && (placed >= 20 || pileup_tracks > 0)) {
      const double typical = design.typical_pt * design.gev;
      throw input_error(message("most particles have pT ", hard ? "above " : "below ",
                                hard ? typical * unit_margin : typical / unit_margin,
                                ", but the model expects about ", typical,
                                ", with 1 GeV = ", design.gev, "; are the momenta in ",
                                hard ? "MeV" : "a larger unit", "?"));
    }
  }
};

}  // namespace stochjet::detail
