#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stochjet/mixture/components.hpp>
#include <stochjet/mixture/detail/chain.hpp>
#include <stochjet/mixture/fit.hpp>
#include <stochjet/mixture/update.hpp>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>
#include <utility>
#include <vector>

namespace stochjet {

struct calibration_options {
  double coverage = 0.6827;  ///< The share of events whose true fraction lies within the error.
  std::size_t replicas = 200;
  std::uint64_t seed = 0;
};

/// The error on a fitted fraction, measured on control events. It builds replicas of the fitted
/// event from whole control events, which keep their jets, and sees how far their fits miss.
template <mixture_components Components>
class fraction_calibration {
 public:
  explicit fraction_calibration(Components pdfs)
      : pdfs_(std::move(pdfs)), controls_(detail::checked_count(pdfs_)) {}

  /// Adds a control event, all of which belongs to component k.
  template <class Range, class Projection = std::identity>
    requires observation_range<Range, Components, Projection>
  void add(std::size_t k, Range&& observations, Projection projection = {}) {
    detail::check_within("the component", static_cast<double>(k), 0,
                         static_cast<double>(count() - 1));
    std::vector<float> event;
    detail::for_each_density(
        pdfs_, observations, projection, [](std::size_t) { return false; },
        [&event](std::size_t, auto row) { event.insert(event.end(), row.begin(), row.end()); });
    controls_[k].size += event.size() / count();
    if (!event.empty()) controls_[k].events.push_back(std::move(event));
  }

  /// Whether each control sample is five times what a replica of this event takes from it. With
  /// less the replicas would be alike, and the error too small.
  bool suffices_for(const mixture_fit& fit) const {
    if (fit.components() != count()) return false;
    for (std::size_t k = 0; k < count(); ++k) {
      const double taken = fit.fraction(k) * static_cast<double>(fit.sampled());
      if (static_cast<double>(controls_[k].size) < 5 * std::max(taken, 10.0)) return false;
    }
    return true;
  }

  /// One error for each component. Throws `input_error` unless the controls suffice.
  std::vector<double> errors(const mixture_fit& fit,
                             const calibration_options& options = {}) const {
    detail::check_within("replicas", static_cast<double>(options.replicas), 20, 1e6);
    detail::check_within("coverage", options.coverage, 0.01,
                         1 - 1 / static_cast<double>(options.replicas));
    if (!suffices_for(fit)) {
      throw input_error(
          "each component's control events must hold five times its part of this event");
    }
    std::vector<double> errors(count());
    if (fit.sampled() == 0) return errors;

    std::vector<std::vector<double>> misses(count());
    for (std::size_t r = 0; r < options.replicas; ++r) {
      xoshiro128pp engine = keyed_xoshiro{}({options.seed, fit.size(), r});
      add_replica(fit, engine, misses);
    }
    // Labelled observations add to the event, and nothing to the error.
    const double share =
        static_cast<double>(fit.sampled()) / static_cast<double>(fit.size() - fit.unexplained());
    const auto rank =
        static_cast<std::size_t>(options.coverage * static_cast<double>(options.replicas));
    for (std::size_t k = 0; k < count(); ++k) {
      std::ranges::sort(misses[k]);
      errors[k] = share * misses[k][rank];
    }
    return errors;
  }

 private:
  struct control_sample {
    std::vector<std::vector<float>> events;  ///< Each observation's densities, one after another.
    std::size_t size = 0;
  };

  std::size_t count() const { return controls_.size(); }

  void add_replica(const mixture_fit& fit, xoshiro128pp& engine,
                   std::vector<std::vector<double>>& misses) const {
    const auto size = static_cast<double>(fit.sampled());
    detail::density_table replica(count());
    std::vector<double> truth;
    double through = 0;
    for (std::size_t k = 0; k < count(); ++k) {
      through += fit.fraction(k);
      const std::size_t before = replica.size();
      fill(replica, static_cast<std::size_t>(std::lround(through * size)), controls_[k], engine);
      truth.push_back(static_cast<double>(replica.size() - before) / size);
    }
    const auto found = detail::run_chains<detail::component_list<Components>::extent>(
        replica, em_update{}, keyed_xoshiro{}, {.event_id = 0}, false);
    const auto fractions = std::span(found.trace).last(count());
    for (std::size_t k = 0; k < count(); ++k)
      misses[k].push_back(std::abs(fractions[k] - truth[k]));
  }

  /// Adds random events, the last in part, until the replica has this size.
  void fill(detail::density_table& replica, std::size_t size, const control_sample& from,
            xoshiro128pp& engine) const {
    while (replica.size() < size) {
      const std::span event = from.events[detail::random_below(from.events.size(), engine)];
      const std::size_t rows = event.size() / count();
      std::size_t row = detail::random_below(rows, engine);
      for (std::size_t left = std::min(rows, size - replica.size()); left > 0; --left) {
        replica.add(event.subspan(row * count(), count()));
        row = row + 1 == rows ? 0 : row + 1;
      }
    }
  }

  Components pdfs_;
  std::vector<control_sample> controls_;
};

}  // namespace stochjet
