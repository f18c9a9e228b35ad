#include <doctest/doctest.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/drop.hpp>
#include <range/v3/view/take.hpp>
#include <range/v3/view/transform.hpp>
#include <stochjet/interop/range_v3.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

TEST_CASE("the lazy view outlives its arguments, and yields the trees that sample gives") {
  namespace views = ranges::views;
  auto lazy = sj::views::trees(test::ca_at(0.3), test::awkward_case("plain"), {.seed = 2});
  const auto masses = lazy | views::drop(5) | views::take(700) | views::transform(&sj::tree::mass) |
                      ranges::to_vector;
  const sj::sample_options options{.trees = 700, .seed = 2, .first_tree = 5};
  CHECK(masses == test::ca_at(0.3).sample(test::awkward_case("plain"), options).masses());
}

TEST_CASE("the lazy view grows only about as many trees as are taken") {
  std::uint64_t highest = 0;
  const auto watched = [&highest](const sj::stream_key& key) {
    highest = std::max(highest, key.tree);
    return sj::keyed_xoshiro{}(key);
  };
  const auto distance = [](const sj::particle<double>& a, const sj::particle<double>& b) {
    return delta_r2(a, b);
  };
  const sj::clusterer qjets{distance, sj::exponential_weight{}, sj::pruning{}, watched};
  const auto trees = sj::views::trees(qjets, test::awkward_case("plain")) |
                     ranges::views::take(10) | ranges::to_vector;
  CHECK(trees.size() == 10);
  CHECK(highest >= 9);
  CHECK(highest < 20);
}
