#include <doctest/doctest.h>
#include <boost/random/normal_distribution.hpp>
#include <stochjet/execution/threads.hpp>
#include <stochjet/pileup/training.hpp>
#include "support/events.hpp"

namespace sj = stochjet;
using doctest::Approx;
using doctest::Contains;
using sj::cli::particle;
using sj::cli::tag_of;

namespace {

const sj::training_options quick{.hidden = {{{8}, {}}}, .epochs = 4};

/// Reads a time that is normal about +1 for the leading vertex and −1 for pileup, so that the true
/// log ratio of the densities is twice the time.
struct timed {
  sj::xoshiro128pp engine = sj::keyed_xoshiro{}({5});

  sj::particle_tag operator()(const particle& p) {
    sj::particle_tag tag = tag_of(p);
    tag.own[1] = boost::random::normal_distribution<float>(
        p.label == sj::truth::leading_vertex ? 1 : -1)(engine);
    return tag;
  }
};

}  // namespace

TEST_CASE(
    "training on a few events nears the embedded model on others, in any unit and acceptance") {
  sj::pileup_trainer trainer({.gev = 1000, .tracker_eta = 3}, quick);
  for (std::size_t i = 0; i < 24; ++i) {
    trainer.add(test::scaled_by(1000, test::under_pileup(i % 6, 10 + i, 3)), tag_of,
                &particle::label);
  }
  const sj::pileup_model model = trainer.fit("test");
  CHECK(model == trainer.fit("test", sj::threads{2}));
  CHECK(model.design.typical_pt == Approx(0.29).epsilon(0.05));
  CHECK(model.design.soft_odds == Approx(1).epsilon(0.25));
  for (const std::size_t number : {6U, 7U}) {
    const test::event all = test::scaled_by(1000, test::under_pileup(number, 20, 3));
    const test::event usual = test::under_pileup(number, 20);
    CHECK(test::squared_error(all, test::weigh(all, model)) <
          1.3 * test::squared_error(usual, test::weigh(usual)));
  }
}

TEST_CASE(
    "a feature of your own is learned with its true log ratio, from a sample of the examples") {
  const sj::feature_list time{{sj::attribute::own_1}};
  sj::pileup_trainer trainer({.hard_pt = 1, .central = time, .forward = time},
                             {.hidden = {}, .epochs = 15, .max_examples = 3000});
  timed tag;
  double signal = 0;
  double pileup = 0;
  for (std::size_t i = 0; i < 48; ++i) {
    const test::event all = test::under_pileup(i, 5);
    trainer.add(all, std::ref(tag), &particle::label);
    const auto tracks =
        static_cast<double>(std::ranges::count_if(all, [](const auto& p) { return p.vertex > 0; }));
    for (const particle& p : all) {
      if (p.vertex >= 0 || std::abs(p.rapidity()) > 2.5 || p.pt() < 0.35 || p.pt() > 1) continue;
      (p.label == sj::truth::pileup ? pileup : signal) +=
          p.pt() * (p.label == sj::truth::pileup ? 100 / tracks : 1);
    }
  }
  const sj::pileup_model model = trainer.fit("timing");
  const auto log_ratio = [&model](float t) {
    return std::log(model.signal({sj::region::central, std::span<const float>(&t, 1)}));
  };
  CHECK(std::abs(log_ratio(1) - log_ratio(0) - 2) < 0.3);
  CHECK(std::abs(log_ratio(0) - std::log(signal / pileup)) < 0.3);

  const auto not_a_time = [](const particle& p) {
    return sj::particle_tag{tag_of(p).from, tag_of(p).kind, {0, std::nanf("")}};
  };
  CHECK_THROWS_WITH(trainer.add(test::under_pileup(0, 5), not_a_time, &particle::label),
                    Contains("particle 0: own[1]"));
}

TEST_CASE("examples that are left out teach nothing") {
  const sj::feature_list pt{{sj::attribute::log_pt}};
  const auto ratio_at_3_gev = [&pt](bool masked) {
    sj::pileup_trainer trainer({.central = pt, .forward = pt}, quick);
    for (std::size_t i = 0; i < 8; ++i) {
      trainer.add(test::under_pileup(i, 20), tag_of, [masked](const particle& p) {
        return masked && p.label == sj::truth::pileup && p.pt() > 1.5 ? sj::truth::left_out
                                                                      : p.label;
      });
    }
    return trainer.fit("").signal({sj::region::central, std::array{std::log(3.F)}});
  };
  CHECK(ratio_at_3_gev(true) > 3 * ratio_at_3_gev(false));
}

TEST_CASE("training without examples of both kinds, or with bad options, is refused") {
  sj::pileup_trainer trainer({}, quick);
  CHECK_THROWS_WITH_AS(trainer.fit(""), Contains("0 examples"), sj::input_error);
  trainer.add(test::under_pileup(0, 0), tag_of, &particle::label);
  trainer.add(test::under_pileup(0, 20), tag_of, [](const particle&) { return sj::truth::pileup; });
  CHECK_THROWS_WITH(trainer.fit(""), Contains("0 examples from the leading vertex"));
  CHECK_THROWS_AS(sj::pileup_trainer({}, {.hidden = {{{12}, {}}}}), sj::option_error);
  CHECK_THROWS_AS(sj::pileup_trainer({.gev = 0}), sj::option_error);
}
