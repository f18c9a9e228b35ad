#include <doctest/doctest.h>
#include <array>
#include <fastjet/PseudoJet.hh>
#include <list>
#include <memory>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/zip.hpp>
#include <stochjet/stochjet.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

struct capitals {
  sj::four_momentum p;
  double Px() const { return p.px; }  // NOLINT(readability-identifier-naming)
  double Py() const { return p.py; }  // NOLINT(readability-identifier-naming)
  double Pz() const { return p.pz; }  // NOLINT(readability-identifier-naming)
  double E() const { return p.e; }    // NOLINT(readability-identifier-naming)
};

struct record {
  capitals vector;
  const capitals& momentum() const { return vector; }
};

struct opaque {
  sj::four_momentum hidden;
};

struct with_traits : opaque {};

}  // namespace

template <>
struct sj::four_vector_traits<with_traits> {
  static four_momentum read(const with_traits& v) { return v.hidden; }
};

TEST_CASE("one jet gives the same trees through every spelling, range and projection") {
  const test::jet jet = test::awkward_case("plain");
  const test::ca_clusterer qjets;
  const auto expected = qjets.sample(jet).masses();
  const auto check = [&](const auto& make, const auto&... projection) {
    std::list<decltype(make(jet[0]))> converted;
    for (const auto& p : jet) converted.push_back(make(p));
    CHECK(qjets.sample(converted, {}, projection...).masses() == expected);
  };
  check([](const auto& p) { return fastjet::PseudoJet(p.px, p.py, p.pz, p.e); });
  check([](const auto& p) { return capitals{p}; });
  check([](const auto& p) { return record{{p}}; });
  check([](const auto& p) { return std::make_unique<record>(record{{p}}); });
  check([](const auto& p) { return &p; });
  check([](const auto& p) { return with_traits{{p}}; });
  check([](const auto& p) { return opaque{p}; }, &opaque::hidden);
  check([](const auto& p) { return std::array{p.px, p.py, p.pz, p.e}; }, sj::from_px_py_pz_e);
  check([](const auto& p) { return std::tuple{p.e, p.px, p.py, p.pz}; }, sj::from_e_px_py_pz);

  test::jet mixed = jet;
  mixed.push_back({1, 0, 0, 1});
  CHECK(
      qjets.sample(mixed | ranges::views::filter([](const auto& p) { return p.e > 2; })).masses() ==
      expected);
}

TEST_CASE("a zip of float columns of pT, η, φ and m is a jet") {
  const std::vector<float> pt{300, 200};
  const std::vector<float> eta{0, 0};
  const std::vector<float> phi{0, 0.5};
  const std::vector<float> m{0, 0};
  const auto trees =
      test::ca_clusterer().sample(ranges::views::zip(pt, eta, phi, m), {}, sj::from_pt_eta_phi_m);
  CHECK(trees[0].mass() == doctest::Approx(std::sqrt(2 * 300 * 200 * (1 - std::cos(0.5)))));
  CHECK(sj::from_pt_eta_phi_m(30, 1, 2, 5).mass() == doctest::Approx(5));
  CHECK_THROWS_AS(sj::from_pt_eta_phi_m(-30, 1, 2, 5), sj::input_error);
}

TEST_CASE("four bare numbers are not guessed at") {
  CHECK_FALSE(sj::four_vector<std::array<double, 4>>);
  CHECK_FALSE(sj::four_vector<const double*>);
  CHECK_FALSE(sj::four_vector<opaque>);
}

TEST_CASE("a null pointer is an error that names the particle") {
  const sj::four_momentum p{1, 0, 0, 1};
  CHECK_THROWS_WITH(test::ca_clusterer().sample(std::vector<const sj::four_momentum*>{&p, nullptr}),
                    "particle 1: it is a null pointer");
}

TEST_CASE("E below |p| is massless if rounding explains it, and an error if not") {
  const test::jet rounded{{30, 40, 0, 49.98}, {0.012, 0.016, 0, 0.019}};
  for (const auto& particle : sj::repair(rounded).particles) CHECK(particle.momentum.mass() == 0);
  CHECK_THROWS_WITH_AS(sj::repair(test::jet{{1, 0, 0, 1}, {30, 40, 0, 49}}),
                       "particle 1: E = 49 is below |p| = 50; are the columns px py pz E?",
                       sj::input_error);
  CHECK_THROWS_AS(sj::repair(test::jet{{0, 0, 0, -1}}), sj::input_error);
  CHECK_THROWS_AS(sj::repair(test::jet{{0, 0, 50, 0}}), sj::input_error);
  CHECK_THROWS_AS(sj::repair(test::jet{{1e200, 0, 0, 1e200}}), sj::input_error);
}

TEST_CASE("a beam particle with a pT from rounding is still along the beam") {
  CHECK(sj::repair(test::jet{{1, 0, 0, 1}, {8e-13, 0, -6500, 6500}}).left_out.along_beam == 1);
}
