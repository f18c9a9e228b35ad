#include <doctest/doctest.h>
#include <algorithm>
#include <random>
#include <stochjet/cluster/detail/grow.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

using real = sj::lanes<float, 1>;
using rows_type = sj::detail::neighbours<real, sj::cambridge_aachen>;
using jets_type = sj::detail::pseudojets<real, sj::cambridge_aachen>;

/// Returns the row's smallest distance.
float check_row(const jets_type& jets, const rows_type& rows, int k) {
  const auto& row = rows.rows()[k];
  std::vector<float> distances;
  for (int j = 0; j < jets.size(); ++j) {
    if (rows.rows()[j][rows_type::age][0] >= row[rows_type::age][0]) continue;
    distances.push_back(jets.read().bare_distance(jets.read()[k], j)[0]);
  }
  REQUIRE(static_cast<float>(distances.size()) == row[rows_type::age][0]);
  distances.push_back(std::numeric_limits<float>::infinity());
  std::sort(distances.begin(), distances.end());
  const float smallest = distances.front();
  if (std::isfinite(row[rows_type::nearest][0])) {
    REQUIRE(row[rows_type::nearest][0] == smallest);
    distances.erase(distances.begin());
  }

  double sum = 0;
  double squares = 0;
  for (const float d : distances) {
    const double u = rows.measure()(d)[0];
    sum += u;
    squares += u * u;
  }
  // A pair at distance 0 leaves NaN, which the bounds pass over.
  REQUIRE_FALSE(row[rows_type::sum][0] < sum);
  REQUIRE_FALSE(row[rows_type::squares][0] < squares);
  REQUIRE(row[rows_type::second][0] <= distances.front() + 1e-13 * rows.scale());
  return smallest;
}

void check_random_merges(const test::jet& jet, double power) {
  const test::ca_clusterer qjets;
  const auto prepared =
      sj::detail::prepare(sj::detail::access::recipe_of(qjets).algorithm, jet, {});
  sj::detail::workspace memory;
  sj::detail::faults<real> faults;
  const sj::cambridge_aachen distance;
  jets_type jets(memory, distance, prepared.leaves, prepared.from, 1e-30);
  rows_type rows(memory, jets, faults, prepared.leaves.size(), prepared.scale, power);
  jets.restart();
  rows.restart();

  std::mt19937 engine(1);  // NOLINT(cert-msc*)
  while (jets.size() > 1) {
    const float d_min = rows.closest_distance()[0];
    float smallest = std::numeric_limits<float>::infinity();
    for (int k = 0; k < jets.size(); ++k) smallest = std::min(smallest, check_row(jets, rows, k));
    REQUIRE(d_min == smallest + 1e-30F);

    const auto below = [&engine](int end) { return static_cast<int>(engine() >> 1) % end; };
    int kept = below(jets.size());
    int dropped = (kept + 1 + below(jets.size() - 1)) % jets.size();
    if (jets.read()[kept].pt()[0] < jets.read()[dropped].pt()[0]) std::swap(kept, dropped);
    const auto a = jets.read()[kept];
    const auto b = jets.read()[dropped];
    const bool pruned = below(3) == 0;
    const auto survivor = pruned ? a : jets.read().at(sj::detail::recombine(a, b));
    jets.replace(kept, survivor, dropped);
    rows.replace(kept, dropped, a, b, pruned, survivor);
  }
  CHECK(faults.sound()[0]);
}

}  // namespace

TEST_CASE("after any merges, each row still bounds its pairs, and d_min is exact") {
  test::jet lattice;
  for (int row = 0; row < 7; ++row) {
    for (int i = 0; i < 7; ++i) lattice.push_back(test::from_pt_y_phi_m(1, 0.125 * row, 0.125 * i));
  }
  for (const double power : {1.0, 0.4}) {
    check_random_merges(lattice, power);
    check_random_merges(test::bundled_sample("qcd14_particles").at(0), power);
    check_random_merges(test::random_jet({.size = 60, .radius = 4}, 1), power);
  }
}
