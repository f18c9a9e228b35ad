#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stochjet/cluster/detail/algorithm.hpp>
#include <stochjet/cluster/detail/all_pairs.hpp>
#include <stochjet/cluster/detail/beam.hpp>
#include <stochjet/cluster/detail/classical.hpp>
#include <stochjet/cluster/detail/faults.hpp>
#include <stochjet/cluster/detail/neighbours.hpp>
#include <stochjet/cluster/detail/prepared_jet.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/cluster/detail/recombine.hpp>
#include <stochjet/cluster/detail/rejection.hpp>
#include <stochjet/cluster/detail/replay.hpp>
#include <stochjet/cluster/detail/weight_profile.hpp>
#include <stochjet/random/lane_streams.hpp>
#include <stochjet/simd/dispatch.hpp>
#include <type_traits>

namespace stochjet::detail {

/// What keeps a distance of 0 from dividing: far below any other, and within range when squared.
template <lane_type Real>
STOCHJET_LAYER double distance_floor(const jet_view& jet) {
  return std::max(jet.scale * (in_double<Real> ? 1e-100 : 1e-13), 1e-305);
}

/// Grows one tree in each lane. Every tree of a jet has N − 1 steps, so the lanes run in lock-step;
/// no choice is shared between them.
template <lane_type Real, class Algorithm>
class kernel {
  using mask = typename Real::mask;
  using index = typename Real::index;
  using Distance = typename Algorithm::distance_type;
  using Weight = typename Algorithm::weight_type;
  using Engine =
      std::remove_cvref_t<std::invoke_result_t<const typename Algorithm::rng_type&, stream_key>>;

 public:
  template <class Memory>
  STOCHJET_LAYER kernel(Memory& memory, const Algorithm& algorithm, const jet_view& jet)
      : algorithm_(algorithm),
        whole_jet_(jet.total, {}),
        method_(algorithm.profile.method),
        few_(method_ == sampling::rejection ? max(2, algorithm.switches.few_pseudojets) : 2),
        jets_(memory, algorithm.distance, jet.leaves, jet.from, distance_floor<Real>(jet)),
        rows_(memory, jets_, faults_, jet.leaves.size(), jet.scale,
              algorithm.profile.moments.power),
        rejection_(memory, jets_, rows_, faults_, algorithm.weight, algorithm.profile,
                   jet.leaves.size(), min(jet.leaves.size(), static_cast<std::size_t>(few_))),
        all_pairs_(memory, jets_, faults_, algorithm.weight, method_ != sampling::all_pairs,
                   jet.leaves.size()),
        closest_(memory, jets_, jet.leaves.size()),
        moves_(memory, jet.leaves.size()) {}

  kernel(const kernel&) = delete;
  kernel& operator=(const kernel&) = delete;
  ~kernel() = default;

  STOCHJET_HOST_DEVICE void assign(int lane, const stream_key& key) {
    streams_.start(lane, algorithm_.rng(key));
  }
  void grow() { target<Real::width>::run(*this); }

  STOCHJET_HOST_DEVICE bool is_sound(int lane) const { return faults_.sound()[lane]; }
  STOCHJET_HOST_DEVICE move_list moves(int lane) const {
    return {reinterpret_cast<const std::int32_t*>(&moves_[0]), Real::width * moves_.stride(), lane};
  }

  /// The entry function's body. On the host, call `grow`.
  STOCHJET_LAYER void run() {
    faults_.clear();
    jets_.restart();
    if (needs_neighbours(jets_.size())) rows_.restart();
    if constexpr (in_double<Real>) {
      if (method_ == sampling::classical) closest_.restart();
    }
    for (int step = 0; jets_.size() > 1; ++step) moves_[step] = merge_or_prune(choose_pair());
  }

  /// The sum of ln Ω over the steps of a tree, which takes every step's full normalisation.
  double log_probability(const move_list& moves)
    requires in_double<Real>
  {
    retracing</*Normalised=*/true> job{*this, moves};
    if (method_ != sampling::classical) target<1>::run(job);
    return job.sum;
  }

  /// The same for the weights as the policy gives them, in O(N²).
  double log_weight(const move_list& moves)
    requires in_double<Real> && logarithmic<Weight>
  {
    retracing</*Normalised=*/false> job{*this, moves};
    target<1>::run(job);
    return job.sum;
  }

 private:
  struct unused {
    STOCHJET_LAYER explicit unused(const auto&... /*arguments*/) {}
  };

  template <bool Normalised>
  struct retracing {
    kernel& owner;
    const move_list& moves;
    double sum = 0;

    STOCHJET_LAYER void run() {
      owner.jets_.restart();
      if constexpr (!Normalised) owner.closest_.restart();
      for (int step = 0; owner.jets_.size() > 2; ++step) {
        sum += owner.template retrace<Normalised>(moves[step]);
      }
    }
  };

  /// Makes a given move, and returns the logarithm of its weight.
  template <bool Normalised>
  STOCHJET_LAYER double retrace(const move& made) {
    const auto jets = jets_.read();
    const particle<Real> kept = jets[made.kept];
    const particle<Real> dropped = jets[made.dropped];
    const particle<Real> survivor = made.pruned ? kept : jets.at(recombine(kept, dropped));
    Real logarithm;
    if constexpr (Normalised) {
      logarithm = all_pairs_.log_probability(made.kept, made.dropped);
    } else {
      logarithm =
          call_weight(algorithm_.weight, jets.distance(made.dropped, kept), closest_.distance());
    }
    jets_.replace(made.kept, survivor, made.dropped);
    if constexpr (!Normalised) closest_.replace(made.kept, made.dropped);
    return logarithm[0];
  }

  STOCHJET_LAYER bool needs_neighbours(int size) const {
    return size > few_ && method_ == sampling::rejection;
  }

  STOCHJET_LAYER row_pair<Real> choose_pair() {
    const int size = jets_.size();
    row_pair<Real> pair{0, 1};
    if (size == 2) return pair;
    if (method_ == sampling::uniform) return uniform_pair(size);
    if constexpr (in_double<Real>) {
      if (method_ == sampling::classical) return closest_.find();
    }
    mask open = faults_.sound();
    if (method_ == sampling::rejection) {
      const auto rounds = static_cast<int>(algorithm_.switches.rejections * size);
      open = rejection_.draw(streams_, size > few_, rounds, pair);
    }
    if (any(open)) all_pairs_.draw(streams_, open, pair);
    return pair;
  }

  STOCHJET_LAYER row_pair<Real> uniform_pair(int size) {
    const index first = convert<std::int32_t>(uniform<Real>(streams_, true) * size);
    const index second = convert<std::int32_t>(uniform<Real>(streams_, true) * (size - 1));
    return {first, count_if(second >= first, second)};
  }

  /// Fills in the sum of the pair, and returns the veto's answer.
  STOCHJET_LAYER mask try_merger(const particle<Real>& harder, const particle<Real>& softer,
                                 coordinates<Real>& sum) {
    sum = recombine(harder, softer);
    faults_.require(sum.excess + abs(sum.y) < infinity, "a merged pair has rapidity ", sum.y,
                    " or a mass that is out of range");
    return call_veto(algorithm_.veto,
                     merger<Real>{harder, softer, {sum, harder.origin()}, whole_jet_});
  }

  STOCHJET_LAYER index merge_or_prune(const row_pair<Real>& pair) {
    const auto jets = jets_.read();
    const particle<Real> a = jets[pair.first];
    const particle<Real> b = jets[pair.second];
    const mask in_order = a.pt() > b.pt() || (a.pt() == b.pt() && pair.first < pair.second);
    const index kept = select(in_order, pair.first, pair.second);
    const index dropped = select(in_order, pair.second, pair.first);
    const particle<Real> harder = a.unless(!in_order, b);
    const particle<Real> softer = a.unless(in_order, b);

    coordinates<Real> sum;
    mask pruned;
    if constexpr (has_beam<Distance>) {
      // In the beam's place the veto sees the softer one twice, and its answer is ignored.
      const mask completes = kept == 0;
      const particle<Real> finite = harder.unless(completes, softer);
      pruned = try_merger(finite, softer, sum) || completes;
    } else {
      pruned = try_merger(harder, softer, sum);
    }

    const particle<Real> survivor = jets.at(either(pruned, harder.coordinates(), sum));
    jets_.replace(kept, survivor, dropped);
    if (needs_neighbours(jets_.size()))
      rows_.replace(kept, dropped, harder, softer, pruned, survivor);
    if constexpr (in_double<Real>) {
      if (method_ == sampling::classical && jets_.size() > 2) closest_.replace(kept[0], dropped[0]);
    }
    return move::pack(kept, dropped, pruned);
  }

  lane_streams<Engine, Real::width> streams_;
  faults<Real> faults_;
  const Algorithm& algorithm_;
  particle<double> whole_jet_;
  sampling method_;
  int few_;
  pseudojets<Real, Distance> jets_;
  neighbours<Real, Distance> rows_;
  rejection_sampler<Real, Distance, Weight> rejection_;
  all_pairs_sampler<Real, Distance, Weight> all_pairs_;
  std::conditional_t<in_double<Real>, closest_pairs<Distance>, unused> closest_;
  table<index> moves_;
};

}  // namespace stochjet::detail
