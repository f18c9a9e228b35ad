#pragma once

#include <concepts>
#include <cstddef>
#include <functional>

namespace stochjet {

/// Runs `task(0)` … `task(count - 1)`, each once, and returns when all have ended. Tasks come
/// longest first, so an executor should start them in order.
template <class Executor>
concept executor =
    requires(const Executor run, std::size_t count, const std::function<void(std::size_t)> task) {
      run(count, task);
      { run.concurrency() } -> std::convertible_to<std::size_t>;
    };

/// Runs everything on the calling thread.
struct serial {
  static std::size_t concurrency() { return 1; }

  void operator()(std::size_t count, const std::function<void(std::size_t)>& task) const {
    for (std::size_t i = 0; i < count; ++i) task(i);
  }
};

}  // namespace stochjet
