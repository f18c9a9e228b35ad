#pragma once

// range-v3 does not compile after `using namespace std;`, so include this before such a line.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <range/v3/view/generate.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>
#include <ranges>
#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/pileup/weights.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace stochjet::detail {

template <class T>
concept scalable = requires(double factor, T v) {
  { factor* v } -> four_vector;
};

}  // namespace stochjet::detail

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
  if (options.until) throw option_error("until is for sample; end a view with take_while");
  const auto& recipe = detail::access::recipe_of(qjets);

  struct state {
    std::remove_cvref_t<decltype(recipe)> policies;
    detail::prepared_jet jet;
  };
  const auto shared = std::make_shared<const state>(state{
      recipe, detail::prepare(recipe.algorithm,
                              detail::read_jet(constituents, projection, recipe.input), options)});

  return ranges::views::generate([shared, options, block = std::vector<tree>(),
                                  used = std::size_t{0}, grown = std::size_t{0}]() mutable {
    if (used == block.size()) {
      block.resize(std::clamp<std::size_t>(grown, options.log_probability ? 1 : 16, options.trees));
      shared->policies.grow(shared->jet, options, options.first_tree + grown, block);
      grown += block.size();
      used = 0;
    }
    return block[used++];
  });
}

/// The particles that the filter keeps, each times its weight. They are of the type of
/// `weight * particle` where that is a four-vector, so a `PseudoJet` keeps its user index and info,
/// and are `four_momentum` otherwise. `rescaled<fastjet::PseudoJet>` builds that type from any
/// other, with the particle's place as its user index. The view refers to `particles`, and copies
/// the weights.
template <class To = void, std::ranges::random_access_range Range, class Projection = std::identity>
  requires four_vector_range<const Range&, Projection> && std::ranges::sized_range<const Range&>
auto rescaled(const Range& particles, const pileup_weights& weights, Projection projection = {}) {
  if (std::cmp_not_equal(std::ranges::size(particles), weights.size())) {
    throw input_error(
        detail::message("the weights are for another event, of ", weights.size(), " particles"));
  }
  const auto kept = std::make_shared<std::vector<std::pair<std::uint32_t, float>>>(weights.size());
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    (*kept)[count] = {i, weights[i]};
    count += weights[i] > 0 ? 1U : 0U;
  }
  const auto scale = [&particles, kept, projection](std::size_t k) {
    const std::size_t i = (*kept)[k].first;
    const double weight = (*kept)[k].second;
    auto&& element = std::ranges::begin(particles)[static_cast<std::ptrdiff_t>(i)];
    const auto& given = std::invoke(projection, element);
    if constexpr (std::is_void_v<To> && detail::scalable<decltype(given)>) {
      return weight * given;
    } else {
      const four_momentum p = weight * momentum_of(given);
      std::conditional_t<std::is_void_v<To>, four_momentum, To> built{p.px, p.py, p.pz, p.e};
      if constexpr (requires { built.set_user_index(0); }) {
        built.set_user_index(static_cast<int>(i));
      }
      return built;
    }
  };
  return ranges::views::iota(std::size_t{0}, count) | ranges::views::transform(scale);
}

}  // namespace stochjet::views
