#include <doctest/doctest.h>
#include <map>
#include <numbers>
#include <stochjet/pileup/observation.hpp>
#include "support/events.hpp"
#include "support/jets.hpp"

namespace sj = stochjet;

namespace {

double eta_of(const sj::four_momentum& p) { return std::asinh(p.pz / p.pt()); }

/// 1/x at the powers of two, and straight between them.
double chord_reciprocal(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  return std::ldexp(3 - 2 * mantissa, -exponent);
}

/// A feature from its definition, over all pairs, with the radius changed by `slack`.
double plain_sum(const test::event& all, const sj::cli::particle& p, const sj::neighbourhood& near,
                 const sj::neighbour_sum& sum, double level, double slack) {
  double total = 0;
  for (const auto& other : all) {
    if (&other == &p || sj::origin_of_vertex(other.vertex) != near.of || other.pt() <= near.min_pt)
      continue;
    const double d = std::hypot(eta_of(p) - eta_of(other),
                                std::remainder(p.phi() - other.phi(), 2 * std::numbers::pi));
    if (d < near.radius + slack)
      total += std::pow(other.pt(), sum.pt_power) * chord_reciprocal(d * d + sum.core * sum.core);
  }
  return std::log1p(near.of == sj::origin::leading_vertex ? total : total / (1 + level));
}

void check_features(const test::event& all, const sj::pileup_design& design, std::size_t every) {
  std::map<std::size_t, std::pair<sj::region, std::vector<float>>> seen;
  sj::observe(
      design, all, sj::cli::tag_of, [&seen](std::size_t i, const sj::pileup_observation& x) {
        CHECK(
            seen.try_emplace(i, x.where, std::vector(x.features.begin(), x.features.end())).second);
      });
  const auto tracks = std::ranges::count_if(all, [](const auto& p) { return p.vertex > 0; });
  const double level = static_cast<double>(tracks) / design.even_tracks;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto& p = all[i];
    REQUIRE(seen.contains(i) ==
            (p.vertex < 0 && p.pt() >= design.soft_pt && p.pt() <= design.hard_pt));
    if (!seen.contains(i) || i % every != 0) continue;
    const auto& [where, features] = seen[i];
    REQUIRE((where == sj::region::central) == (std::abs(eta_of(p)) < design.tracker_eta));
    const sj::feature_list& list = design.features(where);
    REQUIRE(features.size() == list.size());
    auto found = features.begin();
    const std::array<double, 4> attributes{std::log(p.pt()), std::abs(eta_of(p)),
                                           p.pdgid == 22 ? 1. : -1., std::log1p(level)};
    for (const sj::attribute a : list.attributes)
      CHECK(*found++ == doctest::Approx(attributes.at(sj::detail::index_of(a))));
    for (const sj::neighbourhood& near : list.neighbourhoods) {
      for (const sj::neighbour_sum& sum : near.sums) {
        CHECK(*found > plain_sum(all, p, near, sum, level, -1e-5) - 1e-3);
        CHECK(*found++ < plain_sum(all, p, near, sum, level, 1e-5) + 1e-3);
      }
    }
  }
}

}  // namespace

TEST_CASE("the default features equal their definition") {
  check_features(test::under_pileup(0, 15), {}, 5);
  check_features(test::under_pileup(1, 1), {}, 1);
}

TEST_CASE("so do others, across phi = pi, past the grid's ends, and with any number of sums") {
  test::event all;
  for (const double y : {-8.0, -5.0, 0.0, 2.9, 7.0}) {
    for (const auto& p : test::random_jet(
             {.size = 45, .y = y, .phi = 3, .radius = 2.5, .least_pt = 0.1, .most_pt = 5}, 1)) {
      const int vertex = std::abs(eta_of(p)) < 3 ? static_cast<int>(all.size() % 3) - 1 : -1;
      all.push_back({p, vertex < 0 ? 22 : 211, vertex < 0 ? 0.F : 1.F, vertex});
    }
  }
  const sj::feature_list list{
      {sj::attribute::abs_eta},
      {{sj::origin::unknown, 0, 3, {{0, 0.01F}, {0.3F, 0.1F}, {1, 1}, {2, 0.2F}, {1.5F, 0.3F}}},
       {sj::origin::pileup, 0.5F, 2, {{1, 0.1F}, {0, 0.1F}, {2, 0.1F}}},
       {sj::origin::leading_vertex, 0, 0.5F, {{1, 0.1F}}},
       {sj::origin::leading_vertex, 100, 1, {{1, 0.1F}}}}};
  check_features(all, {.tracker_eta = 3, .soft_pt = 0, .central = list, .forward = list}, 1);
}
