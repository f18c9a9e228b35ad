#pragma once

#include <algorithm>
#include <cstddef>
#include <fastjet/FunctionOfPseudoJet.hh>
#include <fastjet/PseudoJet.hh>
#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/pileup/filter.hpp>
#include <string>
#include <utility>
#include <vector>

namespace stochjet {

/// A jet's volatility, as one of FastJet's functions of a jet.
template <class Clusterer = clusterer<>>
class jet_volatility : public fastjet::FunctionOfPseudoJet<double> {
 public:
  explicit jet_volatility(Clusterer sampler = Clusterer(), sample_options options = {})
      : sampler_(std::move(sampler)), options_(std::move(options)) {
    detail::check_options(options_, /*batch=*/false);
  }

  double result(const fastjet::PseudoJet& jet) const override {
    if (!jet.has_constituents()) {
      throw input_error("the jet has no constituents; take it from a ClusterSequence or join()");
    }
    return sampler_.sample(jet.constituents(), options_).volatility();
  }

  std::string description() const override {
    return detail::message("Q-jets volatility from ", options_.until ? "at most " : "",
                           options_.trees, " trees");
  }

 private:
  Clusterer sampler_;
  sample_options options_;
};

/// The pileup filter as a function of an event, like SoftKiller. `Tag` gives a `PseudoJet`'s
/// `particle_tag` or `origin`, as a rule from its user info.
template <class Tag, class Filter = pileup_filter<>>
  requires tagged_range<const std::vector<fastjet::PseudoJet>&, Tag>
class pileup_remover {
 public:
  explicit pileup_remover(Tag tag, Filter filter = Filter())
      : tag_(std::move(tag)), filter_(std::move(filter)) {}

  /// The particles that are kept, in order, each times its weight, with its user index and info.
  std::vector<fastjet::PseudoJet> operator()(const std::vector<fastjet::PseudoJet>& all) const {
    const pileup_weights weights = filter_.weigh(all, tag_);
    std::vector<fastjet::PseudoJet> kept;
    kept.reserve(weights.size() - static_cast<std::size_t>(std::ranges::count(weights, 0)));
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (weights[i] > 0) kept.emplace_back(all[i]) *= weights[i];
    }
    return kept;
  }

 private:
  Tag tag_;
  Filter filter_;
};

}  // namespace stochjet
