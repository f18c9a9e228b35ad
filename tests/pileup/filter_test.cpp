#include <doctest/doctest.h>
#include <fastjet/ClusterSequence.hh>
#include <forward_list>
#include <range/v3/range/conversion.hpp>
#include <stochjet/interop/range_v3.hpp>
#include <stochjet/mixture/sampler.hpp>
#include <stochjet/statistics/summary.hpp>
#include "support/events.hpp"
#include "support/jets.hpp"

namespace sj = stochjet;
using doctest::Approx;
using doctest::Contains;
using test::under_pileup;
using test::weigh;

namespace {

bool all_one(const sj::pileup_weights& weights) {
  return std::ranges::all_of(weights, [](float w) { return w == 1; });
}

std::vector<fastjet::PseudoJet> jets_of(const test::event& particles) {
  fastjet::ClusterSequence::set_fastjet_banner_stream(nullptr);
  const sj::pileup_weights weights = weigh(particles);
  const auto kept = ranges::to_vector(sj::views::rescaled<fastjet::PseudoJet>(particles, weights));
  return fastjet::ClusterSequence(kept, {fastjet::antikt_algorithm, 0.4}).inclusive_jets(10);
}

}  // namespace

TEST_CASE("under 140 collisions, central jets come back within a few GeV") {
  std::vector<double> misses;
  for (std::size_t i = 0; i < 8; ++i) {
    const auto found = jets_of(under_pileup(i, 140));
    for (const auto& jet : jets_of(under_pileup(i, 0))) {
      if (jet.pt() < 30 || std::abs(jet.eta()) > 2.1) continue;
      const auto nearest =
          std::ranges::min(found, {}, [&jet](const auto& other) { return jet.delta_R(other); });
      misses.push_back(nearest.pt() - jet.pt());
    }
  }
  REQUIRE(misses.size() > 15);
  CHECK(std::abs(sj::summarise(misses).mean.value) < 2);
  CHECK(sj::summarise(misses).rms.value < 4.5);
}

TEST_CASE("from 1 to 300 collisions, central weights are probabilities") {
  for (const std::size_t collisions : {1U, 10U, 60U, 300U}) {
    std::array<double, 3> expected{};
    std::array<double, 3> found{};
    for (std::size_t number = 0; number < 8; ++number) {
      const test::event all = under_pileup(number, collisions);
      const sj::pileup_weights weights = weigh(all);
      REQUIRE(std::ranges::min(weights) >= 0);
      REQUIRE(std::ranges::max(weights) <= 1);
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].vertex >= 0) REQUIRE(weights[i] == (all[i].vertex == 0 ? 1 : 0));
        if (all[i].vertex >= 0 || std::abs(all[i].rapidity()) > 2.4 || weights[i] == 0) continue;
        const auto bin = static_cast<std::size_t>(2.99 * weights[i]);
        expected.at(bin) += weights[i];
        found.at(bin) += all[i].label == sj::truth::leading_vertex ? 1 : 0;
      }
    }
    for (std::size_t bin = 0; bin < 3; ++bin) {
      INFO(collisions, " collisions, bin ", bin);
      CHECK(std::abs(found.at(bin) - expected.at(bin)) <=
            0.15 * expected.at(bin) + 3 * std::sqrt(expected.at(bin)));
    }
  }
}

TEST_CASE("with no pileup an event is unchanged, and with no tracks it is flagged too") {
  test::event all = under_pileup(0, 0);
  CHECK(all_one(weigh(all)));
  CHECK(weigh(all).has_tracks());

  all = under_pileup(0, 20);
  std::erase_if(all, [](const auto& p) { return p.vertex >= 0; });
  CHECK(all_one(weigh(all)));
  CHECK_FALSE(weigh(all).has_tracks());
  CHECK(weigh({}).size() == 0);
}

TEST_CASE("a hard isolated photon, a ghost and a particle along the beam keep their momentum") {
  test::event all = under_pileup(0, 60);
  const sj::pileup_weights before = weigh(all);
  for (const sj::four_momentum& p : {test::from_pt_y_phi_m(1e-100, 0, 1), {}, {0, 0, 50, 50}})
    all.push_back({p, 22});
  const sj::pileup_weights after = weigh(all);
  CHECK(std::equal(before.begin(), before.end(), after.begin()));
  CHECK(std::count(after.end() - 3, after.end(), 1) == 3);
  all.back() = {test::from_pt_y_phi_m(25, 0.3, 2), 22};
  CHECK(weigh(all)[all.size() - 1] == 1);
}

TEST_CASE("weights do not depend on the SIMD width, nor on the unit once the model is told") {
  for (const std::size_t collisions : {2U, 50U}) {
    const test::event all = under_pileup(3, collisions);
    const sj::pileup_weights widest = weigh(all);
    for (const int width : {1, 4, 8})
      CHECK(std::ranges::equal(weigh(all, sj::particle_level_pythia(), width), widest));
    sj::pileup_model other_unit = sj::particle_level_pythia();
    other_unit.design.gev = 1024;
    CHECK(std::ranges::equal(weigh(test::scaled_by(1024, all), other_unit), widest));
  }
}

TEST_CASE("input that the model cannot judge is refused") {
  const test::event good = under_pileup(0, 5);
  CHECK_THROWS_WITH_AS(weigh(test::scaled_by(1000, good)), Contains("in MeV?"), sj::input_error);
  CHECK_THROWS_WITH(weigh(test::scaled_by(1000, under_pileup(0, 0))), Contains("in MeV?"));
  CHECK_THROWS_WITH(weigh(test::scaled_by(0.001, good)), Contains("larger unit"));

  const auto changed = [&good](const auto& change) {
    test::event all = good;
    for (auto& p : all) change(p);
    return all;
  };
  CHECK_THROWS_WITH(weigh(changed([](auto& p) { p.vertex = -1; })), Contains("have no vertex"));
  CHECK_THROWS_WITH(
      weigh(changed([](auto& p) { p.vertex = p.vertex == 0 && p.pt() > 2 ? 0 : -1; })),
      Contains("have no vertex"));
  CHECK_THROWS_WITH(weigh(changed([](auto& p) { std::swap(p.px, p.e); })), Contains("px py pz E?"));
  for (const double value : {std::nan(""), 1e300, -1e20}) {
    for (const auto component :
         {&sj::four_momentum::px, &sj::four_momentum::pz, &sj::four_momentum::e}) {
      test::event all = good;
      all[37].*component = value;
      CHECK_THROWS_WITH_AS(weigh(all), Contains("particle 37: "), sj::input_error);
    }
  }
  CHECK_THROWS_WITH(weigh(test::event(sj::max_event_particles + 1)), Contains("limit"));
}

TEST_CASE("tracks that lost their vertex still count towards the pileup") {
  test::event all = under_pileup(2, 100);
  const auto soft = static_cast<std::size_t>(
      std::ranges::find_if(all, [](const auto& p) { return p.vertex < 0 && p.pt() < 0.3; }) -
      all.begin());
  sj::pileup_model model = sj::particle_level_pythia();
  model.design.least_weight = 0;
  const float before = weigh(all, model)[soft];
  for (std::size_t i = 0; i < all.size(); i += 3) all[i].vertex = -1;
  CHECK(weigh(all, model)[soft] == Approx(before).epsilon(0.02).scale(0));
}

TEST_CASE("any range will do, and an origin alone is nearly as good as a full tag") {
  const test::event all = under_pileup(1, 60);
  const std::forward_list<sj::cli::particle> list(all.begin(), all.end());
  const auto by_origin =
      sj::pileup_filter().weigh(list, [](const auto& p) { return sj::origin_of_vertex(p.vertex); });
  CHECK_FALSE(std::ranges::equal(by_origin, weigh(all)));
  CHECK(test::squared_error(all, by_origin) < 1.1 * test::squared_error(all, weigh(all)));
}

TEST_CASE("a jet's pileup fraction is the share of its pT that the weights remove") {
  const auto at = [](double pt, int vertex) {
    return sj::cli::particle{test::from_pt_y_phi_m(pt, 0, pt), 211, 1, vertex};
  };
  const sj::pileup_weights weights = weigh({at(3, 0), at(1, 2), at(0.5, 0)});
  CHECK(weights.pileup_fraction(std::vector{0, 1}) == Approx(0.25));
  CHECK(weights.pileup_tracks() == 1);
  CHECK_THROWS_AS(weights.pileup_fraction(std::vector{-1}), sj::input_error);
}

TEST_CASE("the view scales what is kept, and a PseudoJet keeps its index") {
  const test::event all = under_pileup(0, 30);
  const sj::pileup_weights weights = weigh(all);
  std::vector<fastjet::PseudoJet> particles;
  for (const auto& p : all) particles.emplace_back(p.px, p.py, p.pz, p.e);
  for (std::size_t i = 0; i < all.size(); ++i) particles[i].set_user_index(static_cast<int>(2 * i));
  const std::vector<fastjet::PseudoJet> kept =
      ranges::to_vector(sj::views::rescaled(particles, weights));
  const auto built = ranges::to_vector(sj::views::rescaled<fastjet::PseudoJet>(all, weights));
  REQUIRE(std::ssize(kept) == std::ranges::count_if(weights, [](float w) { return w > 0; }));
  for (std::size_t k = 0; k < kept.size(); ++k) {
    const auto i = static_cast<std::size_t>(built.at(k).user_index());
    CHECK(kept[k].user_index() == 2 * i);
    CHECK(sj::momentum_of(kept[k]) == weights[i] * all[i]);
    CHECK(sj::momentum_of(built[k]) == weights[i] * all[i]);
  }
  particles.pop_back();
  CHECK_THROWS_AS(sj::views::rescaled(particles, weights), sj::input_error);
}

TEST_CASE("the weights are the posterior of any two component PDFs") {
  const test::event all = under_pileup(0, 3);
  const sj::pileup_model& model = sj::particle_level_pythia();
  const auto signal = [&model](const sj::pileup_observation& x) {
    return 1e-200 * model.signal(x);
  };
  const auto pileup = [](const sj::pileup_observation& /*x*/) { return 1e-200; };
  const sj::pileup_filter own(model.design, signal, pileup);
  const sj::pileup_weights weights = own.weigh(all, sj::cli::tag_of);
  CHECK(std::ranges::equal(weights, weigh(all), [](float a, float b) { return a == Approx(b); }));

  // The sampler takes the same PDFs. Held at the odds that the tracks set, it agrees.
  const double level = static_cast<double>(weights.pileup_tracks()) / model.design.even_tracks;
  const auto held = [level](auto /*counts*/, std::span<double> fractions, auto& /*engine*/) {
    fractions[0] = level;
    fractions[1] = 1;
  };
  const sj::mixture_sampler sampler(std::tuple{sj::unit_density{}, model.signal}, held);
  int compared = 0;
  sj::observe(
      model.design, all, sj::cli::tag_of, [&](std::size_t i, const sj::pileup_observation& x) {
        const auto fit = sampler.fit(std::array{x}, {.iterations = 4, .burn_in = 0, .chains = 1});
        if (weights[i] > 0) CHECK(fit.memberships(1)[0] == Approx(weights[i]));
        ++compared;
      });
  CHECK(compared > 100);

  sj::pileup_design broken = model.design;
  broken.central.attributes = {sj::attribute::own_0};
  CHECK_THROWS_WITH_AS(sj::pileup_filter<>(broken, model.signal, {}), Contains("train it again"),
                       sj::option_error);
}
