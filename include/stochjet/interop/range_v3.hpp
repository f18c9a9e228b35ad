#pragma once

// range-v3 does not compile after `using namespace std;`, so include this before such a line.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <range/v3/view/generate.hpp>
#include <stochjet/cluster/clusterer.hpp>
#include <type_traits>
#include <vector>

namespace stochjet::views {

/// The endless sequence of a jet's trees from `options.first_tree` on, the same as `sample` gives.
/// `options.trees` has no effect: end it with `take` or `take_while`. The jet is read and checked
/// at once, and the view keeps its own copy of it and of the clusterer. It is single-pass.
template <class... Policies, class Jet, class Projection = std::identity>
  requires four_vector_range<Jet, Projection>
auto trees(const clusterer<Policies...>& qjets, Jet&& constituents, sample_options options = {},
           Projection projection = {}) {
  // Trees grow a block at a time, to fill the SIMD lanes. Blocks start at one group of lanes, or at
  // one tree where each is costly, and double up to this size.
  options.trees = 128;
  detail::check_options(options, /*batch=*/false);
  const auto& algorithm = detail::access::algorithm_of(qjets);

  struct state {
    std::remove_cvref_t<decltype(algorithm)> policies;
    detail::prepared_jet jet;
  };
  const auto shared = std::make_shared<const state>(state{
      algorithm, detail::prepare(algorithm, detail::read_jet(constituents, projection), options)});

  return ranges::views::generate([shared, options, block = std::vector<tree>(),
                                  used = std::size_t{0}, grown = std::size_t{0}]() mutable {
    if (used == block.size()) {
      block.resize(std::clamp<std::size_t>(grown, options.log_probability ? 1 : 16, options.trees));
      detail::grower(shared->policies, shared->jet, options)
          .grow(options.first_tree + grown, block);
      grown += block.size();
      used = 0;
    }
    return block[used++];
  });
}

}  // namespace stochjet::views
