#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <ranges>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/mixture/component_pdf.hpp>
#include <stochjet/mixture/options.hpp>
#include <tuple>
#include <type_traits>
#include <vector>

// The components of a mixture: a tuple of PDFs of any types, or a vector of PDFs of one type.

namespace stochjet {
namespace detail {

template <class Components>
struct component_list;

template <class... Pdfs>
struct component_list<std::tuple<Pdfs...>> {
  static constexpr std::size_t extent = sizeof...(Pdfs);
  template <class Observation>
  static constexpr bool accepts = (component_pdf<Pdfs, Observation> && ...);

  static std::size_t size(const std::tuple<Pdfs...>& /*pdfs*/) { return extent; }

  static void evaluate(const std::tuple<Pdfs...>& pdfs, const auto& x, double* out) {
    std::apply([&](const auto&... each) { ((*out++ = density(each, x)), ...); }, pdfs);
  }
};

template <class Pdf>
struct component_list<std::vector<Pdf>> {
  static constexpr std::size_t extent = std::dynamic_extent;
  template <class Observation>
  static constexpr bool accepts = component_pdf<Pdf, Observation>;

  static std::size_t size(const std::vector<Pdf>& pdfs) { return pdfs.size(); }

  static void evaluate(const std::vector<Pdf>& pdfs, const auto& x, double* out) {
    for (const Pdf& each : pdfs) *out++ = density(each, x);
  }
};

}  // namespace detail

template <class Components>
concept mixture_components = requires { detail::component_list<Components>::extent; };

/// A range whose elements, once projected, every component's PDF takes.
template <class Range, class Components, class Projection = std::identity>
concept observation_range =
    std::ranges::input_range<Range> &&
    detail::component_list<Components>::template accepts<std::remove_cvref_t<
        std::invoke_result_t<Projection&, std::ranges::range_reference_t<Range>&>>>;

namespace detail {

template <class Components>
std::size_t checked_count(const Components& pdfs) {
  const std::size_t count = component_list<Components>::size(pdfs);
  check_within("the number of components", static_cast<double>(count), 2, max_components);
  return count;
}

/// Calls `take(index, scaled densities)` for each observation, with none for one that no component
/// explains or that `skip(index)` rules out.
template <class Components, class Range, class Projection, class Skip, class Take>
void for_each_density(const Components& pdfs, Range& observations, Projection& projection,
                      const Skip& skip, const Take& take) {
  const std::size_t count = component_list<Components>::size(pdfs);
  std::array<double, max_components> values{};
  std::array<float, max_components> scaled{};
  std::size_t i = 0;
  for (auto&& observation : observations) {
    if (i == max_observations) {
      throw input_error(message("more than the limit of ", max_observations, " observations"));
    }
    bool explained = false;
    try {
      if (!skip(i)) {
        component_list<Components>::evaluate(pdfs, std::invoke(projection, observation),
                                             values.data());
        explained = scale_densities(std::span(values).first(count), scaled);
      }
    } catch (const policy_error& problem) {
      throw policy_error(message("observation ", i, ": ", problem.what()));
    } catch (const input_error& problem) {
      throw input_error(message("observation ", i, ": ", problem.what()));
    }
    take(i++, std::span<const float>(scaled.data(), explained ? count : 0));
  }
}

}  // namespace detail
}  // namespace stochjet
