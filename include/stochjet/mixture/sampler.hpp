#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <stochjet/mixture/components.hpp>
#include <stochjet/mixture/detail/chain.hpp>
#include <stochjet/mixture/fit.hpp>
#include <stochjet/mixture/options.hpp>
#include <stochjet/mixture/update.hpp>
#include <stochjet/random/rng.hpp>
#include <utility>
#include <vector>

namespace stochjet {

/// Fits the fractions α_k of a mixture Σ α_k φ_k(x) with fixed PDFs, by allocating the observations
/// to components at random and updating the fractions in turn. The algorithm is that of Colecchia,
/// "Toward particle-level filtering of individual collision events at the Large Hadron Collider and
/// beyond". Any number of threads may share one.
template <mixture_components Components, update_policy Update = dirichlet_update,
          rng_policy Rng = keyed_xoshiro>
class mixture_sampler {
 public:
  /// `pdfs` is a `std::tuple` or a `std::vector`.
  explicit mixture_sampler(Components pdfs, Update update = {}, Rng rng = {})
      : pdfs_(std::move(pdfs)),
        update_(std::move(update)),
        rng_(std::move(rng)),
        count_(detail::checked_count(pdfs_)) {
    if constexpr (requires { update_.check(); }) update_.check();
  }

  const Components& components() const { return pdfs_; }

  /// Throws `input_error` if there is no observation that has a label or a density.
  template <class Range, class Projection = std::identity>
    requires observation_range<Range, Components, Projection>
  mixture_fit fit(Range&& observations, const mixture_options& options = {},
                  Projection projection = {}) const {
    detail::check_options(options, count_);
    detail::density_table table(count_);
    std::vector<int> labels;
    const auto has_label = [&](std::size_t i) { return label_of(i, options.labels) != unlabelled; };
    detail::for_each_density(
        pdfs_, observations, projection, has_label,
        [&](std::size_t i, std::span<const float> densities) {
          labels.push_back(enter(label_of(i, options.labels), densities, table));
        });
    check_event(labels, options.labels);
    constexpr std::size_t extent = detail::component_list<Components>::extent;
    return {detail::run_chains<extent>(table, update_, rng_, options, true), table, labels};
  }

 private:
  int label_of(std::size_t i, std::span<const int> labels) const {
    const int label = i < labels.size() ? labels[i] : unlabelled;
    if (label >= unlabelled && std::cmp_less(label, count_)) return label;
    throw input_error(detail::message("the label ", label, " is not a component, nor -1"));
  }

  static int enter(int label, std::span<const float> densities, detail::density_table& table) {
    if (label != unlabelled) {
      table.add_labelled(static_cast<std::size_t>(label));
    } else if (densities.empty()) {
      return mixture_fit::outside;
    } else {
      table.add(densities);
    }
    return label;
  }

  static void check_event(std::span<const int> labels, std::span<const int> given) {
    using detail::message;
    if (!given.empty() && given.size() != labels.size()) {
      throw input_error(
          message(given.size(), " labels were given for ", labels.size(), " observations"));
    }
    if (labels.empty()) throw input_error("there are no observations to fit");
    if (std::ranges::all_of(labels, [](int label) { return label == mixture_fit::outside; })) {
      throw input_error(
          message("all ", labels.size(), " observations lie outside every component's PDF"));
    }
  }

  Components pdfs_;
  Update update_;
  Rng rng_;
  std::size_t count_;
};

}  // namespace stochjet
