#include <doctest/doctest.h>
#include <limits>
#include <set>
#include <stochjet/execution/threads.hpp>
#include "support/fastjet.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

const sj::event_clusterer finder{
    sj::anti_kt{}, {.radius = 0.4, .min_pt = 10}, sj::exponential_weight{1}};

template <class Distance>
void compare(fastjet::JetAlgorithm algorithm, double radius) {
  const sj::event_clusterer classical{
      Distance{}, {radius}, sj::exponential_weight{std::numeric_limits<double>::infinity()}};
  test::compare_on({"ttbar14", "dijet14", "ww14_events", "minbias14"}, [&](const test::jet& event) {
    std::set<std::vector<std::size_t>> ours;
    std::set<std::vector<std::size_t>> theirs;
    const auto drawn = classical.sample(event, {.trees = 1});
    for (const sj::found_jet& each : drawn[0]) ours.insert(each.constituents);
    const fastjet::ClusterSequence steps(test::repaired(event), {algorithm, radius});
    for (const auto& each : steps.inclusive_jets()) theirs.insert(test::indices_of(each));
    return test::verdict_on(ours == theirs, steps, steps.jet_def());
  });
}

test::jet small_event() {
  test::jet event = test::largest_sample("ttbar14").at(0);
  event.resize(120);
  return event;
}

}  // namespace

TEST_CASE("infinite rigidity gives FastJet's inclusive jets, near-ties apart") {
  compare<sj::anti_kt>(fastjet::antikt_algorithm, 0.4);
  compare<sj::kt>(fastjet::kt_algorithm, 0.6);
  compare<sj::cambridge_aachen>(fastjet::cambridge_algorithm, 1);
}

TEST_CASE("jets are hard enough, hardest first, disjoint, and the sums of their constituents") {
  const test::jet event = small_event();
  const auto drawn = finder.sample(event, {.trees = 20});
  CHECK(drawn.constituents() == event.size());
  for (const sj::interpretation& jets : drawn) {
    CHECK(!jets.empty());
    std::set<std::size_t> used;
    double above = std::numeric_limits<double>::infinity();
    for (const auto& [momentum, constituents] : jets) {
      CHECK((10 <= momentum.pt() && momentum.pt() <= above));
      above = momentum.pt();
      sj::four_momentum sum;
      for (const std::size_t i : constituents) {
        CHECK(used.insert(i).second);
        sum += event[i];
      }
      CHECK(sum.px == doctest::Approx(momentum.px));
      CHECK(sum.pz == doctest::Approx(momentum.pz));
    }
  }
}

TEST_CASE("interpretations do not depend on lanes, threads or the split of a job") {
  const test::jet event = small_event();
  const auto whole = finder.sample(event, {.trees = 40});
  CHECK(whole[0] != whole[1]);
  for (const int width : {1, 8}) {
    CHECK(std::ranges::equal(finder.sample(event, {.trees = 40, .max_simd_width = width}), whole));
  }
  const auto batch =
      finder.sample_batch(std::vector<test::jet>{event}, {.trees = 40}, sj::threads{3});
  CHECK(std::ranges::equal(*batch.at(0), whole));
  CHECK(finder.sample(event, {.trees = 1, .first_tree = 37})[0] == whole[37]);
}

TEST_CASE("the cut weight is the share of interpretations that pass") {
  // The pair lies at the beam distance, so the three candidates of the first step are equal.
  const test::jet event{test::from_pt_y_phi_m(20, 0, 0), test::from_pt_y_phi_m(20, 0.4, 0)};
  const auto [share, error] =
      finder.sample(event, {.trees = 3000}).cut_weight([](const auto& jets) {
        return jets.size() == 2;
      });
  CHECK(error == doctest::Approx(0.0086).scale(0).epsilon(0.05));
  CHECK(std::abs(share - 2.0 / 3) < 4 * error);
}

TEST_CASE("awkward events have defined jets") {
  const sj::four_momentum one = test::from_pt_y_phi_m(30, 1, 2);
  CHECK(finder.sample(test::jet{})[255].empty());
  CHECK(finder.sample(test::jet{{0, 0, 5, 5}})[0].empty());
  CHECK(finder.sample(test::jet{one})[255][0].constituents == std::vector<std::size_t>{0});
  CHECK(finder.sample(test::jet{one, {}, one})[0][0].constituents ==
        std::vector<std::size_t>{0, 2});
}

TEST_CASE("bad events and options are refused by name") {
  const sj::four_momentum one = test::from_pt_y_phi_m(30, 1, 2);
  CHECK_THROWS_WITH_AS(finder.sample(test::jet{one, {1, 0, 0, -1}}, {.jet_id = 7}),
                       doctest::Contains("event 7, particle 1"), sj::input_error);
  CHECK_THROWS_WITH_AS(finder.sample(test::jet(sj::max_clustered_particles + 1, one)),
                       doctest::Contains("limit of 32000 particles"), sj::input_error);
  CHECK_THROWS_AS(finder.sample(test::jet{one}, {.steps = true}), sj::option_error);
  CHECK_THROWS_WITH_AS((sj::event_clusterer{sj::kt{}, {.radius = 0}, sj::exponential_weight{}}),
                       doctest::Contains("radius"), sj::option_error);
}
