// The peers that FastJet and fastjet-contrib provide.

#include <algorithm>
#include <array>
#include <cmath>
#include <fastjet/ClusterSequenceArea.hh>
#include <fastjet/contrib/IterativeConstituentSubtractor.hh>
#include <fastjet/contrib/SoftKiller.hh>
#include <fastjet/tools/GridMedianBackgroundEstimator.hh>
#include <fastjet/tools/Subtractor.hh>
#include "methods.hpp"

namespace bench {
namespace {

namespace fj = fastjet;

constexpr double max_eta = 5;
constexpr double tracker_eta = 2.5;
constexpr int leading_track = 1;

struct without_pileup_tracks {
  momenta leading, unlabelled;
  stopwatch watch;

  explicit without_pileup_tracks(const event& particles) {
    for (const auto& p : particles) {
      if (p.vertex < 0) unlabelled.emplace_back(p.px, p.py, p.pz, p.e);
      if (p.vertex == 0) leading.emplace_back(p.px, p.py, p.pz, p.e).set_user_index(leading_track);
    }
    watch = {};
  }

  /// The leading tracks, with what is left of the others. The time runs from the sorting's end.
  cleaned leading_and(momenta others) const {
    const double seconds = watch.seconds();
    others.insert(others.end(), leading.begin(), leading.end());
    return {others, seconds};
  }
};

/// How the pT of pileup with no vertex depends on rapidity, in the training events.
class rapidity_profile : public fj::FunctionOfPseudoJet<double> {
 public:
  rapidity_profile() {
    for (const event& collision : events("minbias14", half::training)) {
      for (const auto& p : collision) {
        const double y = p.rapidity();
        if (p.charge == 0 || std::abs(y) > tracker_eta) flow_.at(bin(y)) += p.pt();
      }
    }
  }

  double result(const fj::PseudoJet& p) const override { return flow_.at(bin(p.rap())) / flow_[0]; }

 private:
  static std::size_t bin(double y) {
    return static_cast<std::size_t>(std::min(std::abs(y) * 4, 19.0));
  }

  std::array<double, 20> flow_{};
};

/// Cells of 0.625 have an edge where the tracker ends.
fj::GridMedianBackgroundEstimator median_density(const momenta& unlabelled) {
  static const rapidity_profile profile;
  fj::GridMedianBackgroundEstimator density(max_eta, 0.625);
  density.set_rescaling_class(&profile);
  density.set_compute_rho_m(false);
  density.set_particles(unlabelled);
  return density;
}

cleaned remove_tracks(const event& particles, const std::vector<double>& /*settings*/) {
  const without_pileup_tracks left(particles);
  return left.leading_and(left.unlabelled);
}

momenta area_subtracted_jets(const momenta& particles, double radius) {
  momenta unlabelled = particles;
  std::erase_if(unlabelled, [](const fj::PseudoJet& p) { return p.user_index() == leading_track; });
  auto density = median_density(unlabelled);
  const fj::ClusterSequenceArea sequence(particles, {fj::antikt_algorithm, radius},
                                         {fj::active_area, fj::GhostedAreaSpec(max_eta)});
  fj::Subtractor subtract(&density);
  subtract.set_safe_mass();
  return fj::SelectorPtMin(5)(subtract(sequence.inclusive_jets(5)));
}

/// Settings: the size of the central cells, and of the forward ones.
cleaned soft_killer(const event& particles, const std::vector<double>& cells) {
  const without_pileup_tracks left(particles);
  momenta central;
  momenta forward;
  for (const fj::PseudoJet& p : left.unlabelled)
    (std::abs(p.rap()) < tracker_eta ? central : forward).push_back(p);
  const fj::Selector beyond_tracker = fj::SelectorAbsRapMin(tracker_eta);
  momenta kept = fj::contrib::SoftKiller(-tracker_eta, tracker_eta, cells[0], cells[0])(central);
  const double height = tracker_eta / std::round(tracker_eta / cells[1]);
  const fj::RectangularGrid ends(-max_eta, max_eta, height, cells[1] * cells[1] / height,
                                 beyond_tracker);
  for (const fj::PseudoJet& p : fj::contrib::SoftKiller(ends)(forward)) kept.push_back(p);
  return left.leading_and(kept);
}

/// Settings: the reach of the two iterations, and the power of pT in the distance.
cleaned constituent_subtraction(const event& particles, const std::vector<double>& settings) {
  const without_pileup_tracks left(particles);
  auto density = median_density(left.unlabelled);
  fj::contrib::IterativeConstituentSubtractor subtractor;
  subtractor.set_distance_type(fj::contrib::ConstituentSubtractor::deltaR);
  subtractor.set_parameters({settings[0], settings[1]}, {settings[2], settings[2]});
  subtractor.set_ghost_removal(true);
  subtractor.set_ghost_area(0.004);
  subtractor.set_max_eta(max_eta);
  subtractor.set_background_estimator(&density);
  subtractor.initialize();
  return left.leading_and(subtractor.subtract_event(left.unlabelled));
}

}  // namespace

std::vector<method> fastjet_methods(std::size_t collisions) {
  using numbers = std::vector<double>;
  const bool low = collisions < 100;
  return {{"Area median", {}, remove_tracks, area_subtracted_jets},
          {"SoftKiller", low ? numbers{0.491, 0.359} : numbers{0.616, 0.36}, soft_killer},
          {"Constituent subtraction", low ? numbers{0.2, 0.157, 1} : numbers{0.143, 0.196, 1},
           constituent_subtraction}};
}

}  // namespace bench
