// Both a ROOT macro and a program: prints the µs for a tree of the jets on standard input.

#include <algorithm>
#include <iostream>
#include <stochjet/cluster/clusterer.hpp>
#include <vector>
#include "../plain_jets.hpp"
#include "../stopwatch.hpp"

void trees() {
  const auto jets = bench::read_plain_jets(std::cin);
  const stochjet::clusterer qjets;
  std::vector<double> times;
  while (times.size() < 5) {
    const bench::stopwatch watch;
    std::size_t grown = 0;
    for (const auto& jet : jets) grown += qjets.sample(jet).size();
    times.push_back(1e6 * watch.seconds() / static_cast<double>(grown));
  }
  std::cout << std::ranges::min(times) << '\n';
}

#ifndef __CLING__
int main() { trees(); }
#endif
