// Trees a second on a GPU and on one core, from four-vectors on the host to volatilities there.
// The jets on standard input are repeated, each time with other ids, up to a million.

#include <algorithm>
#include <iostream>
#include <numeric>
#include <span>
#include <stochjet/interop/cuda.hpp>
#include <vector>
#include "../plain_jets.hpp"
#include "../stopwatch.hpp"

namespace sj = stochjet;

namespace {

using jet = std::vector<sj::four_momentum>;

template <class Executor>
double trees_per_second(const std::vector<jet>& sample, std::size_t count, const Executor& run) {
  std::vector<std::span<const sj::four_momentum>> jets;
  while (jets.size() < count) jets.emplace_back(sample.at(jets.size() % sample.size()));
  std::vector<std::uint64_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  const sj::sample_options options{.trees = 256, .jet_ids = ids};

  double best = 0;
  for (int repeat = 0; repeat < 3; ++repeat) {
    const bench::stopwatch watch;
    for (const auto& result : sj::clusterer{}.summarise_batch(jets, options, run)) result.value();
    best = std::max(best, static_cast<double>(count * options.trees) / watch.seconds());
  }
  return best;
}

}  // namespace

int main() try {
  const std::vector<jet> sample = bench::read_plain_jets(std::cin);
  if (sample.empty()) throw sj::input_error("no jets on standard input");
  const double gpu = trees_per_second(sample, 1'000'000, sj::cuda_device{});
  const double core = trees_per_second(sample, 1'000, sj::serial{});
  std::cout << gpu / 1e6 << " million trees a second, " << gpu / core << " times one core\n";
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
