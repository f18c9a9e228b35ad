#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stochjet/cluster/clusterer.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// Some consecutive trees of one jet, with all that it takes to retrace them later.
template <class Clusterer>
struct tree_run {
  std::shared_ptr<const Clusterer> qjets;
  std::shared_ptr<const prepared_jet> jet;
  std::uint64_t seed = 0;
  std::uint64_t first = 0;
  std::size_t count = 0;
  std::vector<std::int32_t> codes = {};

  std::size_t steps() const { return std::max<std::size_t>(jet->leaves.size(), 1) - 1; }
  move_list moves(std::uint64_t tree) const {
    return {codes.data() + (jet->certain ? 0 : (tree - first) * steps()), 1, 0};
  }

  double log_weight(std::uint64_t tree) const {
    if (jet->certain) return 0;
    const auto& policies = access::recipe_of(*qjets).algorithm;
    workspace memory;
    kernel<one_double, std::remove_cvref_t<decltype(policies)>> retracer(memory, policies,
                                                                         jet->view());
    return retracer.log_weight(moves(tree));
  }
};

/// Serves a caller who asks for one tree at a time. It keeps the last jet prepared, and once the
/// tree numbers run on, it grows the next ones too, in the lanes that would be idle. Which tree a
/// number gives does not depend on any of that.
template <class Clusterer>
class tree_supply {
 public:
  using run = tree_run<Clusterer>;

  explicit tree_supply(Clusterer qjets)
      : qjets_(std::make_shared<const Clusterer>(std::move(qjets))) {}

  /// A run that holds this tree.
  std::shared_ptr<const run> find(std::vector<four_momentum> momenta, std::uint64_t seed,
                                  std::uint64_t tree) {
    if (!last_ || momenta != momenta_) {
      last_ = grow(std::make_shared<const prepared_jet>(prepare(algorithm(), momenta, {})), seed,
                   tree, 1);
      momenta_ = std::move(momenta);
    } else if (!last_->jet->certain &&
               (seed != last_->seed || tree - last_->first >= last_->count)) {
      const auto lanes = static_cast<std::size_t>(last_->jet->fits_float ? simd_width() : 1);
      const bool runs_on = seed == last_->seed && tree - last_->first < last_->count + lanes / 2;
      last_ = grow(last_->jet, seed, tree, runs_on ? lanes : 1);
    }
    return last_;
  }

 private:
  const auto& algorithm() const { return access::recipe_of(*qjets_).algorithm; }

  std::shared_ptr<const run> grow(const std::shared_ptr<const prepared_jet>& jet,
                                  std::uint64_t seed, std::uint64_t first,
                                  std::size_t count) const {
    run made{qjets_, jet, seed, first, count};
    made.codes.reserve(count * made.steps());
    const sample_options options{.seed = seed};
    grower(algorithm(), *jet, options)
        .grow(first, count, [&made](std::size_t /*place*/, const grown& raw) {
          for (int step = 0; std::cmp_less(step, made.steps()); ++step) {
            made.codes.push_back(raw.moves.code(step));
          }
        });
    return std::make_shared<const run>(std::move(made));
  }

  std::shared_ptr<const Clusterer> qjets_;
  std::vector<four_momentum> momenta_;
  std::shared_ptr<const run> last_;
};

}  // namespace stochjet::detail
