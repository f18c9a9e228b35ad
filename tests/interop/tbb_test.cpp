#include <doctest/doctest.h>
#include <filesystem>
#include <stdexcept>
#include <stochjet/interop/tbb.hpp>
#include "support/jets.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

auto thread_count() {
  return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
}

}  // namespace

TEST_CASE("no call starts a thread unless asked, nor does an arena of one") {
  const auto jets = test::bundled_sample("w7_cells");
  const auto before = thread_count();
  const auto count = [](const sj::tree& /*tree*/) { return static_cast<double>(thread_count()); };
  const sj::sample_options options{.trees = 2, .observables = {count}};
  CHECK(test::ca_at(1).sample(jets[0], options)[1].value(0) == before);
  CHECK(test::ca_at(1).sample_batch(jets, options)[99]->values(0)[1] == before);
  tbb::task_arena(1).execute([&] {
    CHECK(sj::tbb_executor::concurrency() == 1);
    CHECK(test::ca_at(1).sample_batch(jets, options, sj::tbb_executor{})[99]->values(0)[1] ==
          before);
  });
}

TEST_CASE("a batch in the tasks of a TBB arena has the trees of one thread") {
  const auto jets = test::bundled_sample("w14_particles");
  const auto expected = test::ca_at(0.1).sample_batch(jets, {.trees = 48});
  std::vector<std::vector<sj::jet_result>> seen(3);
  tbb::parallel_for(std::size_t{0}, seen.size(), [&](std::size_t i) {
    seen[i] = test::ca_at(0.1).sample_batch(jets, {.trees = 48}, sj::tbb_executor{});
  });
  for (const auto& batch : seen) {
    for (std::size_t i = 0; i < jets.size(); ++i)
      CHECK(batch.at(i)->masses() == expected[i]->masses());
  }
}

TEST_CASE("a task's exception reaches the caller") {
  CHECK_THROWS_AS(sj::tbb_executor{}(9, [](std::size_t) { throw std::range_error(""); }),
                  std::range_error);
}
