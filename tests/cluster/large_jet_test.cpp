#include <doctest/doctest.h>
#include <cmath>
#include <string>
#include "support/paths.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

void check_steps(const test::jet& jet, double rigidity, double steps) {
  CAPTURE(rigidity);
  const sj::sample_options options{.trees = test::scaled(steps / static_cast<double>(jet.size())),
                                   .steps = true};
  const auto check = [&](const auto& qjets, const test::model& rules) {
    for (const test::path& route : {test::as_chosen, test::by_rejection}) {
      INFO(std::string(route.name));
      CHECK(test::stepwise_misfit(test::sample_on(route, qjets, jet, options), jet, rules) <
            test::misfit_limit);
      if (rigidity < 0) break;
    }
  };
  check(test::ca_at(rigidity), {.log_weight = test::exponential(rigidity)});
  check(test::kt_at(rigidity), {test::pt_powers(2, 0), test::exponential(rigidity)});
}

void check_steps(const test::jet& jet) {
  for (const double rigidity : {0.003, 0.1, 30.0}) check_steps(jet, rigidity, 4000);
}

}  // namespace

TEST_CASE("every step on a particle-level jet follows the exact distribution") {
  check_steps(test::bundled_sample("qcd14_particles").at(0));
}

TEST_CASE(
    "negative rigidity is exact on particle-level jets, where the weight overflows a double") {
  const auto jets = test::bundled_sample("w14_particles");
  check_steps(jets.at(0), -0.1, 2000);
  check_steps(jets.at(1), -1e-4, 2000);
  check_steps(jets.at(2), -100, 500);
  const sj::tree tree =
      test::ca_at(-1).sample(jets.at(0), {.trees = 1, .log_probability = true})[0];
  CHECK(tree.log_probability() <= 0);
  CHECK(tree.log_probability() > -100);
}

TEST_CASE("steps are exact on a lattice full of ties") {
  test::jet jet;
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    jet.push_back(test::from_pt_y_phi_m(std::pow(1.2, i * 7 % 25), 0.1 * row, 0.1 * (i % 5)));
  }
  check_steps(jet);
}

TEST_CASE("steps are exact among clusters of near-duplicates") {
  test::jet jet;
  for (const double radius : {2e-5, 3e-4, 3e-3}) {
    const auto cluster = test::random_jet({.size = 7, .y = 100 * radius, .radius = radius}, 3);
    jet.insert(jet.end(), cluster.begin(), cluster.end());
  }
  const test::ca_clusterer stiff = test::ca_at(30);
  const auto prepared =
      sj::detail::prepare(sj::detail::access::recipe_of(stiff).algorithm, jet, {});
  CHECK((prepared.fits_float && prepared.from.rests));
  check_steps(jet);
}

TEST_CASE("whole trees are exact for close particles far from the hardest one") {
  test::jet jet = test::random_jet({.size = 5, .y = 2.2, .phi = 2.5, .radius = 6e-6}, 1);
  jet.push_back(test::from_pt_y_phi_m(1000, 0, 0));
  test::check_exact(test::ca_at(1), jet, {.log_weight = test::exponential(1)});
}

TEST_CASE("steps are exact with pT from 1e-6 to 1e6") {
  check_steps(test::random_jet({.size = 24, .least_pt = 1e-6, .most_pt = 1e6}, 4));
}

TEST_CASE("steps are exact for heavy particles all around the beam, out to rapidity 8") {
  check_steps(test::random_jet({.size = 24, .radius = 8, .most_mass = 300}, 5));
}

TEST_CASE("a pair that merges exactly onto a third particle is handled") {
  const test::jet jet{test::from_pt_y_phi_m(10, -0.1, 0), test::from_pt_y_phi_m(10, 0.1, 0),
                      test::from_pt_y_phi_m(7, 0, 0), test::from_pt_y_phi_m(30, 0, 0.25)};
  for (const double rigidity : {0.0, 0.1}) {
    test::check_exact(test::ca_at(rigidity), jet, {.log_weight = test::exponential(rigidity)});
  }
}

TEST_CASE("means and widths match the authors' plugin") {
  double chi2 = 0;
  double values = 0;
  std::map<std::string, std::vector<test::jet>> samples;
  for (const char* name : {"qcd7_cells", "w7_cells", "w14_particles"}) {
    samples[name] = test::bundled_sample(name);
  }
  for (const auto& row : test::read_csv("authors_plugin_masses.csv")) {
    const auto number = [&row](const char* column) { return std::stod(row.at(column)); };
    INFO(row.at("sample"), " jet ", row.at("jet"), ' ', row.at("distance"), ' ',
         row.at("rigidity"));
    const test::jet& jet = samples.at(row.at("sample")).at(std::stoul(row.at("jet")));
    const sj::sample_options options{.trees = 256 + test::scaled(4 * number("trees"))};
    const sj::summary ours =
        (row.at("distance") == "kt" ? test::kt_at(number("rigidity")).sample(jet, options)
                                    : test::ca_at(number("rigidity")).sample(jet, options))
            .mass_summary();

    // Where rare trees make up the rms, the sample that missed them understates its error.
    const double both = std::sqrt(1 / number("trees") + 1 / static_cast<double>(options.trees));
    const double scale = both * std::sqrt(static_cast<double>(options.trees));
    const double rounding = 1e-5 * number("mean_mass") + 1e-3;
    const double mean_error = both * std::max(ours.rms.value, number("rms"));
    const double rms_error =
        std::max(scale * ours.rms.error, both * std::sqrt(number("trees")) * number("rms_error"));
    const double mean_pull =
        (ours.mean.value - number("mean_mass")) / std::hypot(mean_error, rounding);
    const double rms_pull = (ours.rms.value - number("rms")) / std::hypot(rms_error, rounding);
    CHECK(std::abs(mean_pull) < 4.5);
    CHECK(std::abs(rms_pull) < 4.5);
    if (number("rms") == 0) continue;
    chi2 += mean_pull * mean_pull + rms_pull * rms_pull;
    values += 2;
  }
  MESSAGE("chi2 = ", chi2, " for ", values, " values");
  CHECK(values > 250);
  CHECK(chi2 / values < 1.3);
}

TEST_CASE("the search by blocks finds every row of a long table") {
  using totals = sj::detail::running_totals<sj::lanes<double, 1>>;
  for (const int size : {97, 112, 113, 200}) {
    sj::detail::workspace memory;
    totals table(memory, static_cast<std::size_t>(size));
    auto rows = table.fill();
    for (int k = 0; k < size; ++k) rows.add(k, 1);
    for (const int first : {0, 1}) {
      for (int k = first; k <= size; ++k) {
        CHECK(table.find(k + 0.5, first, size - 1)[0] == std::min(k, size - 1));
      }
    }
  }
}
