#pragma once

#include <boost/histogram/weight.hpp>
#include <cstddef>
#include <functional>
#include <ranges>
#include <stochjet/mixture/fit.hpp>
#include <stochjet/mixture/spline_histogram.hpp>
#include <type_traits>

namespace stochjet {

/// Component k's PDF in this event: the fitted observations, each weighted by its membership, on
/// the axes of `like`. They may be projected to other variables than those of the fit.
template <std::size_t Dimensions, boost_histogram Histogram, std::ranges::input_range Range,
          class Projection = std::identity>
spline_histogram<Dimensions> estimated_pdf(const mixture_fit& fit, std::size_t k, Histogram like,
                                           Range&& observations, Projection projection = {}) {
  static_assert(!std::is_integral_v<typename Histogram::value_type>,
                "a histogram of integers cannot hold weights");
  like.reset();
  const auto weights = fit.memberships(k);
  std::size_t i = 0;
  for (auto&& observation : observations) {
    if (i++ == weights.size()) break;
    const auto weight = boost::histogram::weight(weights[i - 1]);
    if constexpr (Dimensions == 1) {
      like(std::invoke(projection, observation), weight);
    } else {
      const auto [x, y] = std::invoke(projection, observation);
      like(x, y, weight);
    }
  }
  if (i != weights.size()) {
    throw input_error(
        detail::message("give the ", weights.size(), " observations that were fitted"));
  }
  return spline_histogram<Dimensions>(like);
}

}  // namespace stochjet
