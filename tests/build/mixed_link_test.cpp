#include <doctest/doctest.h>
#include "support/jets.hpp"
#include "support/standard.hpp"

std::vector<double> plain(const test::jet& jet);
std::vector<double> avx2(const test::jet& jet);
std::vector<double> not_inlined(const test::jet& jet);

TEST_CASE("files built with and without -mavx2 and inlining link together, and agree") {
  const test::jet jet = test::bundled_sample("qcd14_particles").at(0);
  const auto expected = test::kt_at(0.1).sample(jet, {.trees = 40}).masses();
  CHECK(plain(jet) == expected);
  CHECK(avx2(jet) == expected);
  CHECK(not_inlined(jet) == expected);
}
