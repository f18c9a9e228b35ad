#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <atomic>
#include <cstddef>
#include <functional>

namespace stochjet {

/// Runs a batch in the caller's TBB arena, within its limit on threads.
struct tbb_executor {
  static std::size_t concurrency() {
    return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  }

  void operator()(std::size_t count, const std::function<void(std::size_t)>& task) const {
    // The counter starts tasks in order. Isolation keeps a thread that waits here from taking up
    // another of the framework's events, which could share its slot.
    std::atomic<std::size_t> next = 0;
    tbb::this_task_arena::isolate([&] {
      tbb::parallel_for(
          std::size_t{0}, count, [&](std::size_t /*any*/) { task(next++); },
          tbb::simple_partitioner());
    });
  }
};

}  // namespace stochjet
