#include "scores.hpp"
#include <algorithm>
#include <cmath>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>
#include <stochjet/statistics/summary.hpp>

namespace bench {
namespace {

using fastjet::PseudoJet;
using values = std::vector<double>;

/// The hardest jet within 0.3. A jet that was lost is compared with nothing.
PseudoJet match(const PseudoJet& jet, const momenta& among) {
  PseudoJet best(0, 0, 0, 0);
  for (const PseudoJet& other : among) {
    if (other.delta_R(jet) < 0.3 && other.pt() > best.pt()) best = other;
  }
  return best;
}

void compare_small_jets(const momenta& truth, const momenta& found, values& central,
                        residuals& to) {
  for (const PseudoJet& jet : truth) {
    if (jet.pt() < 30) continue;
    const double eta = std::abs(jet.eta());
    const double residual = match(jet, found).pt() - jet.pt();
    if (eta < 2.1) central.push_back(residual);
    if (eta > 2.5 && eta < 4.5) to.forward.push_back(residual);
  }
  to.central_fakes.push_back(0);
  to.forward_fakes.push_back(0);
  for (const PseudoJet& jet : found) {
    const double eta = std::abs(jet.eta());
    if (jet.pt() < 20 || eta > 4.5 || match(jet, truth).pt() > 0) continue;
    ++(eta < 2.5 ? to.central_fakes : to.forward_fakes).back();
  }
}

void compare_masses(const momenta& truth, const momenta& found, residuals& to) {
  for (const PseudoJet& jet : truth) {
    if (jet.pt() > 400 && std::abs(jet.eta()) < 1.7 && jet.m() > 60 && jet.m() < 120) {
      to.mass.push_back(match(jet, found).m() - jet.m());
    }
  }
}

void compare_missing_pt(const momenta& truth, const momenta& found, residuals& to) {
  PseudoJet difference(0, 0, 0, 0);
  for (const PseudoJet& p : found) difference += p;
  for (const PseudoJet& p : truth) difference -= p;
  to.missing_pt.insert(to.missing_pt.end(), {difference.px(), difference.py()});
}

double mean(const values& x) { return stochjet::summarise(x).mean.value; }
double rms(const values& x) { return stochjet::summarise(x).rms.value; }

/// Half the range from 16% to 84%.
double width(values x) {
  if (x.empty()) return 0;
  std::ranges::sort(x);
  return (x[x.size() * 84 / 100] - x[x.size() * 16 / 100]) / 2;
}

score score_of(const std::vector<const residuals*>& chosen) {
  const auto all = [&chosen](values residuals::* list) {
    values joined;
    for (const residuals* each : chosen)
      joined.insert(joined.end(), (each->*list).begin(), (each->*list).end());
    return joined;
  };
  const values dijet = all(&residuals::dijet);
  const values top = all(&residuals::top);
  const values mass = all(&residuals::mass);
  const values forward = all(&residuals::forward);
  return {mean(dijet),
          width(dijet),
          mean(top),
          width(top),
          mean(mass),
          width(mass),
          rms(all(&residuals::missing_pt)),
          mean(forward),
          rms(forward),
          width(forward),
          mean(all(&residuals::central_fakes)),
          mean(all(&residuals::forward_fakes)),
          1e3 * mean(all(&residuals::seconds))};
}

}  // namespace

std::vector<residuals> measure(const method& way, const trial& on) {
  std::vector<residuals> measured;
  for (const std::string sample : {"dijet14", "ttbar14", "ww14_events"}) {
    const std::span<const event> hard = events(sample, on.events);
    const std::size_t count = std::min(hard.size(), on.hard_events);
    measured.resize(std::max(measured.size(), count));
    const double radius = sample == "ww14_events" ? 0.8 : 0.4;
    for (std::size_t i = 0; i < count; ++i) {
      momenta truth;
      for (const auto& p : hard[i]) truth.emplace_back(p.px, p.py, p.pz, p.e);
      const momenta true_jets = method::plain_jets(truth, radius);
      residuals& to = measured[i];
      for (std::size_t round = 0; round < on.overlays; ++round) {
        const event all = under_pileup(sample, i + round * hard.size(), on.collisions, on.events);
        const auto [left, seconds] = way.clean(all, way.settings);
        to.seconds.push_back(seconds);
        const momenta jets = way.find_jets(left, radius);
        if (sample == "ww14_events") {
          compare_masses(true_jets, jets, to);
        } else {
          compare_small_jets(true_jets, jets, sample == "dijet14" ? to.dijet : to.top, to);
          compare_missing_pt(truth, left, to);
        }
      }
    }
  }
  return measured;
}

std::vector<score> scores(const std::vector<residuals>& measured, std::size_t resamplings) {
  std::vector<const residuals*> chosen;
  chosen.reserve(measured.size());
  for (const residuals& each : measured) chosen.push_back(&each);
  std::vector<score> all{score_of(chosen)};
  auto engine = stochjet::keyed_xoshiro{}({});
  while (all.size() <= resamplings) {
    for (const residuals*& each : chosen) {
      each = &measured[stochjet::detail::random_below(measured.size(), engine)];
    }
    all.push_back(score_of(chosen));
  }
  return all;
}

}  // namespace bench
