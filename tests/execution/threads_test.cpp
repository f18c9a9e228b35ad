#include <doctest/doctest.h>
#include <latch>
#include <stdexcept>
#include <stochjet/execution/executor.hpp>
#include <stochjet/execution/threads.hpp>
#include <vector>

namespace sj = stochjet;

TEST_CASE("threads run each task once") {
  std::vector<int> runs(1000);
  sj::threads{5}(runs.size(), [&runs](std::size_t i) { ++runs[i]; });
  CHECK(runs == std::vector<int>(runs.size(), 1));
}

TEST_CASE("threads run at the same time") {
  std::latch all_here(3);
  sj::threads{3}(3, [&all_here](std::size_t /*task*/) { all_here.arrive_and_wait(); });
  CHECK(all_here.try_wait());
}

TEST_CASE("an exception on threads reaches the caller") {
  const auto fail = [](std::size_t i) {
    if (i == 7) throw std::range_error("task 7");
  };
  CHECK_THROWS_AS(sj::threads{3}(100, fail), std::range_error);
  CHECK_THROWS_AS(sj::threads{sj::max_threads + 1}(100, fail), sj::option_error);
}
