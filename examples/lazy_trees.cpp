// Trees as a lazy range: the first five above 85 GeV.

#include <iostream>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/take.hpp>
#include <stochjet/interop/range_v3.hpp>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

int main() {
  const auto heavy = [](const sj::tree& tree) { return tree.mass() > 85; };
  auto trees = sj::views::trees(sj::clusterer{}, example_jet(), {.seed = 1}) |
               ranges::views::filter(heavy) | ranges::views::take(5);
  for (const sj::tree& tree : trees) std::cout << tree.mass() << '\n';
}
