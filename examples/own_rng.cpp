// Another random engine: one of Boost.Random's, and a lambda that makes its own.

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/taus88.hpp>
#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_jet.hpp"

namespace sj = stochjet;

int main() {
  const sj::keyed_engine<boost::random::taus88> taus;
  const auto twister = [](const sj::stream_key& key) {
    const auto words = sj::seed_words(key);
    return boost::random::mt19937_64(std::uint64_t{words[0]} << 32 | words[1]);
  };

  const auto show = [](const auto& rng) {
    const sj::clusterer qjets{sj::cambridge_aachen{}, sj::exponential_weight{}, sj::pruning{}, rng};
    std::cout << qjets.sample(example_jet()).volatility() << '\n';
  };
  show(taus);
  show(twister);
}
