#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <stochjet/error.hpp>
#include <system_error>
#include <thread>
#include <vector>

namespace stochjet {

inline constexpr std::size_t max_threads = 4096;

/// Runs tasks on `count` threads, the caller's among them, which live as long as the call.
struct threads {
  std::size_t count = 0;  ///< 0 means one for each core.

  std::size_t concurrency() const {
    if (count > max_threads) {
      throw option_error(detail::message("threads = ", count, " is above ", max_threads));
    }
    return count > 0 ? count : std::max(1U, std::thread::hardware_concurrency());
  }

  /// If a task throws, no more are started, and the first exception reaches the caller.
  void operator()(std::size_t tasks, const std::function<void(std::size_t)>& task) const {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto work = [&] {
      try {
        for (std::size_t i = next++; i < tasks && !failed; i = next++) task(i);
      } catch (...) {
        if (!failed.exchange(true)) failure = std::current_exception();
      }
    };

    const std::size_t wanted = std::min(concurrency(), tasks);
    std::vector<std::thread> helpers;
    helpers.reserve(wanted);
    try {
      while (helpers.size() + 1 < wanted) helpers.emplace_back(work);
    } catch (const std::system_error&) {
      // The system has no more threads to give; the ones that started do all the tasks.
    }
    work();
    for (std::thread& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
  }
};

}  // namespace stochjet
