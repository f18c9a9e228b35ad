// Whole events against an enumeration that is written from the definition, in long double.

#include <doctest/doctest.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include "support/paths.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

struct rules {
  test::distance_formula distance;
  std::function<long double(const test::pseudojet&)> beam;
  double radius;
  test::log_weight_formula log_weight;
  test::veto_formula veto = nullptr;
};

rules generalised_kt(double p, double radius, const test::log_weight_formula& log_weight) {
  const auto beam = [p](const test::pseudojet& a) { return std::pow(a.pt, 2.0L * p); };
  const auto distance = [beam](const test::pseudojet& a, const test::pseudojet& b) {
    return std::min(beam(a), beam(b)) * test::delta_r2(a, b);
  };
  return {distance, beam, radius, log_weight};
}

/// Each jet is a bit for each of its constituents.
using partition = std::set<unsigned>;
/// The probability of each sequence of steps, under the jets that it ends in.
using sequences = std::map<partition, std::vector<double>>;
using pending = std::vector<std::pair<test::pseudojet, unsigned>>;

void walk(const rules& by, const pending& left, const partition& done, long double probability,
          sequences& found) {
  if (left.empty()) {
    found[done].push_back(static_cast<double>(probability));
    return;
  }
  std::map<std::pair<std::size_t, std::size_t>, long double> candidates;
  for (std::size_t i = 0; i < left.size(); ++i) {
    candidates[{i, i}] = by.beam(left[i].first);
    for (std::size_t j = 0; j < i; ++j) {
      candidates[{i, j}] = by.distance(left[i].first, left[j].first) / (by.radius * by.radius);
    }
  }
  long double d_min = candidates.begin()->second;
  for (const auto& [pair, d] : candidates) d_min = std::min(d_min, d);
  long double total = 0;
  for (auto& [pair, d] : candidates) total += d = std::exp(by.log_weight(d, d_min));

  for (const auto& [pair, weight] : candidates) {
    if (probability * weight / total < 1e-14) continue;
    const auto [i, j] = pair;
    pending next = left;
    partition jets = done;
    const auto& [harder, softer] = left[i].first.pt > left[j].first.pt ? std::tie(left[i], left[j])
                                                                       : std::tie(left[j], left[i]);
    if (i == j) {
      jets.insert(left[i].second);
    } else if (by.veto && by.veto(harder.first, softer.first, harder.first)) {
      next[j] = harder;
    } else {
      next[j] = {test::sum(harder.first, softer.first), harder.second | softer.second};
    }
    next.erase(next.begin() + static_cast<std::ptrdiff_t>(i));
    walk(by, next, jets, probability * weight / total, found);
  }
}

sequences enumerate(const test::jet& event, const rules& by) {
  pending all;
  for (const auto& p : event) {
    all.emplace_back(test::pseudojet(p.px, p.py, p.pz, p.e), 1U << all.size());
  }
  sequences found;
  walk(by, all, {}, 1, found);
  return found;
}

partition partition_of(const sj::interpretation& jets) {
  partition masks;
  for (const sj::found_jet& each : jets) {
    unsigned mask = 0;
    for (const std::size_t i : each.constituents) mask |= 1U << i;
    masks.insert(mask);
  }
  return masks;
}

double misfit(const sj::event_ensemble& drawn, const sequences& expected) {
  std::map<partition, double> seen;
  for (const sj::interpretation& jets : drawn) ++seen[partition_of(jets)];
  for (const auto& [jets, count] : seen) {
    if (!expected.contains(jets)) return std::numeric_limits<double>::infinity();
  }
  std::vector<std::pair<double, double>> bins;
  for (const auto& [jets, ways] : expected) {
    bins.emplace_back(std::reduce(ways.begin(), ways.end()) * static_cast<double>(drawn.size()),
                      seen[jets]);
  }
  return test::misfit(bins);
}

template <class Finder>
void check_exact(const Finder& finder, const test::jet& event, const rules& by) {
  const sequences expected = enumerate(event, by);
  std::uint64_t seed = 0;
  for (const test::path& route :
       {test::by_rejection, test::by_few, test::by_all_pairs, test::by_fallback, test::in_double}) {
    INFO(event.size(), " particles, ", std::string(route.name));
    const auto drawn =
        test::sample_on(route, finder, event, {.trees = test::scaled(20'000), .seed = ++seed});
    CHECK(misfit(drawn, expected) < test::misfit_limit);
  }
}

/// One cluster; and particles all round the beam, two of them across φ = π.
template <class Finder>
void check_exact(const Finder& finder, const rules& by) {
  check_exact(finder, test::random_jet({.size = 5, .radius = 0.7, .most_pt = 20}, 1), by);
  using test::from_pt_y_phi_m;
  check_exact(
      finder,
      {from_pt_y_phi_m(9, 0.1, 3), from_pt_y_phi_m(6, 0.3, -2.9, 1), from_pt_y_phi_m(12, -0.4, 1.2),
       from_pt_y_phi_m(5, -0.6, 0.7), from_pt_y_phi_m(7, 0, -1)},
      by);
}

/// A distance whose beam part does not follow from its pair part.
struct jade_with_beam {
  static double beam(const sj::particle<double>& a) { return 3 * a.pt(); }
  double operator()(const sj::particle<double>& a, const sj::particle<double>& b) const {
    return std::sqrt(a.pt() * b.pt()) * delta_r2(a, b);
  }
};

}  // namespace

TEST_CASE("interpretations have the enumeration's frequencies") {
  for (const double rigidity : {0.0, 0.1, 1.0}) {
    INFO("rigidity ", rigidity);
    const sj::exponential_weight weight{rigidity};
    const auto formula = test::exponential(rigidity);
    check_exact(sj::event_clusterer{sj::anti_kt{}, {.radius = 0.5}, weight},
                generalised_kt(-1, 0.5, formula));
    check_exact(sj::event_clusterer{sj::kt{}, {.radius = 0.7}, weight},
                generalised_kt(1, 0.7, formula));
    check_exact(sj::event_clusterer{sj::cambridge_aachen{}, {.radius = 0.6}, weight},
                generalised_kt(0, 0.6, formula));
  }
}

TEST_CASE("pairs of equal pT are not counted twice") {
  const test::jet event{{5, 0, 0, 5}, {4, 3, 0, 5}, {0, 5, 0, 5}, {3, 4, 1, 6}, {8, 1, 4, 9}};
  check_exact(sj::event_clusterer{sj::anti_kt{}, {.radius = 0.7}, sj::exponential_weight{0.3}},
              event, generalised_kt(-1, 0.7, test::exponential(0.3)));
}

TEST_CASE("a user's beam distance, weight and veto are sampled exactly") {
  const auto distance = [](const test::pseudojet& a, const test::pseudojet& b) {
    return std::sqrt(a.pt * b.pt) * test::delta_r2(a, b);
  };
  check_exact(sj::event_clusterer{jade_with_beam{},
                                  {.radius = 0.5},
                                  sj::power_law_weight{1.5},
                                  sj::pruning{.z_cut = 0.35, .fixed_d_cut = 0.3}},
              {distance, [](const test::pseudojet& a) { return 3 * a.pt; }, 0.5,
               test::power_law(1.5), test::pruning(0.35, 1, 0.3)});
}

TEST_CASE("an interpretation's probability is that of a sequence that gives its jets") {
  const test::jet event = test::random_jet({.size = 4, .radius = 0.7, .most_pt = 20}, 4);
  const sequences expected = enumerate(event, generalised_kt(-1, 0.5, test::exponential(0.5)));
  const sj::event_clusterer finder{sj::anti_kt{}, {.radius = 0.5}, sj::exponential_weight{0.5}};
  for (const auto& jets : finder.sample(event, {.trees = 200, .log_probability = true})) {
    CHECK(std::ranges::any_of(expected.at(partition_of(jets)), [&jets](double probability) {
      return std::abs(std::log(probability) - jets.log_probability()) < 1e-9;
    }));
  }
}

TEST_CASE_TEMPLATE("in an event of many blocks of rows, rejection agrees with weighing all pairs",
                   Distance, sj::anti_kt, sj::cambridge_aachen) {
  const test::jet event = test::random_jet({.size = 110, .radius = 2, .most_pt = 30}, 5);
  const sj::event_clusterer finder{Distance{}, {.radius = 0.6}, sj::exponential_weight{0.5}};
  const auto on = [&](const test::path& route, std::uint64_t seed) {
    return test::sample_on(route, finder, event, {.trees = test::scaled(1'000), .seed = seed});
  };
  const auto proposed = on(test::as_chosen, 1);
  const auto weighed = on(test::by_all_pairs, 2);
  const auto check_same = [&](const auto& quantity) {
    const sj::estimate a = sj::summarise(proposed.values_of(quantity)).mean;
    const sj::estimate b = sj::summarise(weighed.values_of(quantity)).mean;
    CHECK(std::abs(a.value - b.value) < test::misfit_limit * std::hypot(a.error, b.error));
  };
  check_same(&sj::interpretation::size);
  check_same([](const sj::interpretation& jets) { return jets[0].momentum.pt(); });
}
