#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <span>
#include <stochjet/error.hpp>
#include <tuple>
#include <utility>

namespace stochjet {
namespace detail {

template <class Pdf, class Observation>
concept callable_pdf = requires(const Pdf& f, const Observation& x) {
  { f(x) } -> std::convertible_to<double>;
};

/// A distribution of Boost.Math, whose functions are found by their argument.
template <class Pdf, class Observation>
concept distribution_pdf =
    std::convertible_to<Observation, double> && requires(const Pdf& f, const Observation& x) {
      { pdf(f, x) } -> std::convertible_to<double>;
      range(f);
    };

/// Checks one observation's densities, and divides them by the largest so that they fit in float.
/// Returns false, and writes nothing, if all are 0.
inline bool scale_densities(std::span<const double> densities, std::span<float> scaled) {
  double largest = 0;
  for (std::size_t k = 0; k < densities.size(); ++k) {
    if (!(densities[k] >= 0 && densities[k] <= std::numeric_limits<double>::max())) {
      throw policy_error(message("the density of component ", k, " is ", densities[k],
                                 "; it must be finite and not negative"));
    }
    largest = std::max(largest, densities[k]);
  }
  if (largest == 0) return false;
  for (std::size_t k = 0; k < densities.size(); ++k) {
    scaled[k] = static_cast<float>(densities[k] / largest);
  }
  return true;
}

}  // namespace detail

/// A function from an observation to its probability density, or a distribution of Boost.Math.
/// Only ratios between components matter, so all may share a factor that depends on the
/// observation.
template <class Pdf, class Observation>
concept component_pdf =
    detail::callable_pdf<Pdf, Observation> || detail::distribution_pdf<Pdf, Observation>;

/// A Boost.Math distribution gives 0 outside its range, where Boost would throw.
template <class Observation, component_pdf<Observation> Pdf>
double density(const Pdf& f, const Observation& x) {
  if constexpr (detail::callable_pdf<Pdf, Observation>) {
    return static_cast<double>(f(x));
  } else {
    if (std::isnan(x)) throw input_error("it is NaN");
    const auto [low, high] = range(f);
    return x < low || x > high ? 0 : static_cast<double>(pdf(f, x));
  }
}

/// The density of independent variables: factor i takes element i of a tuple, a pair or an array.
template <class... Pdfs>
class product_pdf {
 public:
  explicit product_pdf(Pdfs... factors) : factors_(std::move(factors)...) {}

  template <class Observation>
    requires(std::tuple_size<Observation>::value == sizeof...(Pdfs))
  double operator()(const Observation& x) const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (density(std::get<I>(factors_), std::get<I>(x)) * ...);
    }(std::index_sequence_for<Pdfs...>{});
  }

 private:
  std::tuple<Pdfs...> factors_;
};

}  // namespace stochjet
