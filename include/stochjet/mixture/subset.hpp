#pragma once

#include <concepts>
#include <cstddef>
#include <ranges>
#include <stochjet/error.hpp>
#include <utility>

namespace stochjet {

/// Places in the range that was given, from 0.
template <class Range>
concept index_range =
    std::ranges::input_range<Range> && std::integral<std::ranges::range_value_t<Range>>;

namespace detail {

/// The weighted mean of `value(i)` over a subset of `size` elements; 0 if it has no weight.
template <index_range Indices, class Value, class Weight>
double mean_over(Indices& indices, std::size_t size, const Value& value, const Weight& weight) {
  double sum = 0;
  double weights = 0;
  for (const auto index : indices) {
    if (std::cmp_less(index, 0) || std::cmp_greater_equal(index, size)) {
      throw input_error(message("index ", index, " is not among the event's ", size));
    }
    const auto i = static_cast<std::size_t>(index);
    const double w = weight(i);
    if (!(w >= 0 && w <= 1e300)) {
      throw input_error(message("index ", i, ": the weight ", w, " is negative or not finite"));
    }
    sum += w * value(i);
    weights += w;
  }
  return weights > 0 ? sum / weights : 0;
}

}  // namespace detail
}  // namespace stochjet
