#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <stochjet/cluster/detail/batch.hpp>
#include <stochjet/cluster/detail/device_jobs.hpp>
#include <stochjet/cluster/detail/tree_maker.hpp>
#include <stochjet/execution/device.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace stochjet::detail {

/// Streams a batch through a device, largest jets first, in chunks that fit its memory.
template <class Recipe, class Outcome, device_executor Device>
class device_batch {
  using Algorithm = decltype(Recipe::algorithm);
  static constexpr std::size_t warp = grown_ahead::warp;
  template <class T>
  using array = device_array<T, Device>;

 public:
  device_batch(const Recipe& recipe, std::deque<batch_jet<Recipe, Outcome>>& jets,
               const sample_options& options, const Device& device)
      : recipe_(recipe),
        jets_(jets),
        options_(options),
        device_(device),
        budget_(device.memory_budget()) {}

  void run() {
    std::vector<portion> whole(jets_.size());
    for (std::size_t i = 0; i < whole.size(); ++i) {
      whole[i] = {i, 0, options_.trees, static_cast<double>(jets_[i].size())};
    }
    std::sort(whole.begin(), whole.end(), is_costlier);

    if constexpr (std::same_as<Outcome, summary> && requires {
                    { recipe_.groomer } -> std::convertible_to<already_groomed>;
                  }) {
      in_chunks(whole, sizeof(double), [this](auto chunk) { summarise_there(chunk); });
      std::erase_if(whole, [this](const portion& part) { return jets_[part.jet].is_done(); });
    }
    in_chunks(split(whole), 0, [this](auto chunk) { grow_there(chunk); });
  }

 private:
  std::size_t size_of(const portion& part) const { return jets_[part.jet].size() + 1; }
  std::size_t chunk_bytes() const { return std::min(budget_ / 4, std::size_t{1} << 28); }
  static std::size_t warps(std::size_t trees) { return (trees + warp - 1) / warp; }

  /// So that a chunk holds the moves of many portions, for the host's threads to share.
  std::vector<portion> split(const std::vector<portion>& whole) const {
    std::vector<portion> portions;
    for (const portion& each : whole) {
      const std::size_t fitting = chunk_bytes() / 64 / (size_of(each) * sizeof(std::int32_t));
      const std::size_t length = warp * (1 + fitting / warp);
      for (std::size_t first = 0; first < each.count; first += length) {
        portions.push_back({each.jet, first, std::min(length, each.count - first)});
      }
    }
    return portions;
  }

  /// A tree takes `tree_bytes`, or its moves if that is 0.
  template <class Work>
  void in_chunks(std::span<const portion> rest, std::size_t tree_bytes, const Work& work) const {
    while (!rest.empty()) {
      std::size_t count = 0;
      for (std::size_t bytes = 0; count < rest.size() && bytes <= chunk_bytes(); ++count) {
        const std::size_t size = size_of(rest[count]);
        const std::size_t per_tree = tree_bytes > 0 ? tree_bytes : size * sizeof(std::int32_t);
        bytes += sizeof(device_jet) + size * (sizeof(leaf) + sizeof(four_momentum)) +
                 warps(rest[count].count) * (warp * per_tree + sizeof(tree_task));
      }
      work(rest.first(count));
      rest = rest.subspan(count);
    }
  }

  /// `stride` is the output of one warp.
  void add_tasks(std::vector<tree_task>& tasks, std::size_t jet, std::size_t size,
                 const portion& part, std::size_t output, std::size_t stride) const {
    for (std::size_t done = 0; done < part.count; done += warp, output += stride) {
      tasks.push_back({jet, size, options_.first_tree + part.first + done,
                       std::min(warp, part.count - done), output});
    }
  }

  /// Runs as many tasks at once as the scratch memory holds. They come largest first.
  template <class Job>
  void launch(Job job, const std::vector<typename Job::task>& tasks) {
    const array<typename Job::task> there(device_, tasks);
    job.tasks = there.data();
    while (job.first_task < tasks.size()) {
      job.bytes_per_task = job.bytes_for(tasks[job.first_task].size);
      const std::size_t count = std::clamp<std::size_t>(budget_ / 2 / job.bytes_per_task, 1,
                                                        tasks.size() - job.first_task);
      job.scratch = scratch(count * job.bytes_per_task);
      device_.launch(job, count * Job::threads_per_task);
      job.first_task += count;
    }
  }

  std::byte* scratch(std::size_t bytes) {
    if (bytes > scratch_bytes_) {
      scratch_.reset();
      scratch_ = device_.allocate(bytes);
      scratch_bytes_ = bytes;
    }
    return static_cast<std::byte*>(scratch_.get());
  }

  /// Momenta go in, and summaries come out.
  void summarise_there(std::span<const portion> chunk) {
    const bool cubic = recipe_.algorithm.profile.method == sampling::all_pairs;
    std::vector<four_momentum> momenta;
    std::vector<jet_task> jet_tasks;
    std::vector<tree_task> tree_tasks;
    std::vector<std::size_t> places;
    for (const portion& part : chunk) {
      const std::span<const four_momentum> given = jets_[part.jet].momenta();
      if (given.empty() || (cubic && given.size() > max_constituents_cubic)) continue;
      const bool has_id = !options_.jet_ids.empty();
      add_tasks(tree_tasks, places.size(), given.size(), part, places.size() * part.count, warp);
      jet_tasks.push_back(
          {momenta.size(), given.size(), has_id ? options_.jet_ids[part.jet] : 0, has_id});
      momenta.insert(momenta.end(), given.begin(), given.end());
      places.push_back(part.jet);
    }
    if (places.empty()) return;

    const array<four_momentum> input(device_, momenta);
    const array<leaf> leaves(device_, momenta.size());
    const array<device_jet> jets(device_, places.size());
    const array<double> masses(device_, places.size() * options_.trees);
    const array<summary> summaries(device_, places.size());
    launch(prepare_job<Algorithm>{recipe_.algorithm, input.data(), leaves.data(), jets.data()},
           jet_tasks);
    launch(
        grow_job<Algorithm>{recipe_.algorithm, options_.seed, jets.data(), nullptr, masses.data()},
        tree_tasks);
    device_.launch(summary_job{jets.data(), masses.data(), options_.trees, summaries.data()},
                   places.size());

    auto place = places.begin();
    for (const summary& each : summaries.fetch()) {
      if (!std::isnan(each.mean.value)) jets_[*place].settle(each);
      ++place;
    }
  }

  /// Prepared jets go in, and moves come out, which the host makes into trees.
  void grow_there(std::span<const portion> chunk) {
    std::vector<const prepared_jet*> prepared(chunk.size());
    device_(chunk.size(),
            [&](std::size_t i) { prepared[i] = jets_[chunk[i].jet].start(recipe_, options_); });

    std::vector<leaf> leaves;
    std::vector<device_jet> jets;
    std::vector<tree_task> tasks;
    std::vector<std::optional<std::size_t>> outputs(chunk.size());
    std::size_t output = 0;
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      const prepared_jet* const jet = prepared[i];
      if (jet == nullptr || !jet->runs_in_lanes()) continue;
      const std::size_t stride = warp * (jet->leaves.size() - 1);
      add_tasks(tasks, jets.size(), jet->leaves.size(), chunk[i], output, stride);
      jets.push_back({jet->view(), jet->id, true});
      leaves.insert(leaves.end(), jet->leaves.begin(), jet->leaves.end());
      outputs[i] = std::exchange(output, output + warps(chunk[i].count) * stride);
    }
    std::sort(tasks.begin(), tasks.end(),
              [](const tree_task& a, const tree_task& b) { return a.size > b.size; });

    const array<leaf> leaves_there(device_, leaves);
    const leaf* next = leaves_there.data();
    for (device_jet& jet : jets) {
      jet.view.leaves = {next, jet.view.leaves.size()};
      next += jet.view.leaves.size();
    }
    const array<device_jet> jets_there(device_, jets);
    const array<std::int32_t> codes_there(device_, output);
    launch(grow_job<Algorithm>{recipe_.algorithm, options_.seed, jets_there.data(),
                               codes_there.data()},
           tasks);

    const std::vector<std::int32_t> codes = codes_there.fetch();
    device_(chunk.size(), [&](std::size_t i) {
      jets_[chunk[i].jet].run(recipe_, options_, chunk[i],
                              {outputs[i] ? &codes[*outputs[i]] : nullptr});
    });
  }

  const Recipe& recipe_;
  std::deque<batch_jet<Recipe, Outcome>>& jets_;
  const sample_options& options_;
  const Device& device_;
  std::size_t budget_;
  std::shared_ptr<void> scratch_;
  std::size_t scratch_bytes_ = 0;
};

/// Policies that a device can run.
template <class Algorithm>
concept device_algorithm =
    std::is_trivially_copyable_v<Algorithm> && lane_distance<decltype(Algorithm::distance)> &&
    lane_weight<decltype(Algorithm::weight)> && lane_veto<decltype(Algorithm::veto)> &&
    lane_engine<std::invoke_result_t<decltype(Algorithm::rng), stream_key>>;

/// The overload that `run_batch` finds for a device.
template <class Recipe, class Outcome, device_executor Device>
void run_jets(const Recipe& recipe, std::deque<batch_jet<Recipe, Outcome>>& jets,
              const sample_options& options, const Device& device) {
  static_assert(device_algorithm<decltype(Recipe::algorithm)>,
                "a device needs policies that are written for lanes, and trivially copyable");
  if (options.until) throw option_error("a device grows a fixed number of trees, with no goal");
  device_batch<Recipe, Outcome, Device>(recipe, jets, options, device).run();
}

}  // namespace stochjet::detail
