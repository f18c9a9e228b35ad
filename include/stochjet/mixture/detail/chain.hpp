#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/mixture/detail/sweep.hpp>
#include <stochjet/mixture/options.hpp>
#include <stochjet/random/rng.hpp>
#include <stochjet/simd/dispatch.hpp>
#include <utility>
#include <vector>

namespace stochjet::detail {

template <class Update>
concept deterministic_update = Update::deterministic;

struct chain_results {
  /// The fractions after each recorded iteration, one chain after another.
  std::vector<double> trace;
  std::size_t chains = 1;
  bool deterministic = false;
  bool settled = false;             ///< A deterministic update reached its fixed point.
  std::vector<double> memberships;  ///< In the order of the `density_table`.
};

template <int Width, std::size_t Extent, class Update, class Rng>
class chain_runner {
 public:
  chain_runner(const density_table& table, const Update& update, const Rng& rng,
               const mixture_options& options, bool with_memberships)
      : table_(table),
        update_(update),
        rng_(rng),
        options_(options),
        with_memberships_(with_memberships),
        event_id_(options.event_id ? *options.event_id : table.hash()),
        counts_(table.components()),
        fractions_(table.components()) {}

  STOCHJET_HOST_LAYER void run() {
    sweeper<Width, Extent> sweep(table_);
    if constexpr (deterministic_update<Update>) {
      iterate_to_fixed_point(sweep);
      if (with_memberships_) results.memberships = sweep.memberships(fractions_);
    } else {
      results.chains = options_.chains;
      results.trace.reserve(options_.chains * options_.iterations * fractions_.size());
      for (std::size_t chain = 0; chain < options_.chains; ++chain) sample(sweep, chain);
      if (with_memberships_) results.memberships = sweep.memberships(results.trace);
    }
  }

  chain_results results;

 private:
  using engine = decltype(std::declval<const Rng&>()(stream_key{}));

  STOCHJET_HOST_LAYER void sample(sweeper<Width, Extent>& sweep, std::size_t chain) {
    std::array<lane_streams<engine, Width>, widest / Width> streams;
    for (std::size_t i = 0; i < widest; ++i) {
      streams[i / Width].start(static_cast<int>(i % Width), stream(chain, i));
    }
    auto scalar = as_scalar_engine(stream(chain, widest));
    start(chain);
    for (std::size_t t = 0; t < options_.burn_in + options_.iterations; ++t) {
      sweep.allocate(fractions_, streams, counts_);
      advance(scalar, t >= options_.burn_in);
    }
  }

  STOCHJET_HOST_LAYER void iterate_to_fixed_point(sweeper<Width, Extent>& sweep) {
    results.deterministic = true;
    auto scalar = as_scalar_engine(stream(0, widest));
    start(0);
    for (std::size_t t = 0; t < options_.burn_in + options_.iterations && !results.settled; ++t) {
      sweep.expect(fractions_, counts_);
      advance(scalar, true);
      results.settled = t > 0 && last_step() < 2e-7;
    }
  }

  STOCHJET_OUTLINE engine stream(std::size_t chain, std::size_t number) const {
    return rng_(stream_key{options_.seed, event_id_, chain * (widest + 1) + number});
  }

  /// The first chain starts from equal fractions, and the others from well apart, for R-hat.
  void start(std::size_t chain) {
    std::ranges::fill(fractions_, 1);
    if (chain > 0) {
      const std::size_t round = (chain - 1) / fractions_.size();
      fractions_[(chain - 1) % fractions_.size()] += 4 / static_cast<double>(round + 1);
    }
    normalise();
  }

  STOCHJET_OUTLINE void advance(auto& scalar, bool record) {
    update_(std::span<const double>(counts_), std::span<double>(fractions_), scalar);
    normalise();
    if (record) results.trace.insert(results.trace.end(), fractions_.begin(), fractions_.end());
  }

  void normalise() {
    double sum = 0;
    for (const double x : fractions_) sum += x >= 0 ? x : not_a_number;
    if (!(sum > 0 && sum <= std::numeric_limits<double>::max())) {
      throw policy_error(
          "the update must give fractions that are finite, not negative and not all 0");
    }
    for (double& x : fractions_) x /= sum;
  }

  double last_step() const {
    const auto before = std::span(results.trace).last(2 * fractions_.size());
    double step = 0;
    for (std::size_t k = 0; k < fractions_.size(); ++k) {
      step = std::max(step, std::abs(fractions_[k] - before[k]));
    }
    return step;
  }

  const density_table& table_;
  const Update& update_;
  const Rng& rng_;
  const mixture_options& options_;
  bool with_memberships_;
  std::uint64_t event_id_;
  std::vector<double> counts_;
  std::vector<double> fractions_;
};

template <std::size_t Extent, class Update, class Rng>
chain_results run_chains(const density_table& table, const Update& update, const Rng& rng,
                         const mixture_options& options, bool with_memberships) {
  chain_results results;
  with_widest(options.max_simd_width, [&](auto width) {
    chain_runner<width(), Extent, Update, Rng> job(table, update, rng, options, with_memberships);
    target<width()>::run(job);
    results = std::move(job.results);
  });
  return results;
}

}  // namespace stochjet::detail
