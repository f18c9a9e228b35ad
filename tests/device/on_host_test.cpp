#include <doctest/doctest.h>
#include <cstring>
#include <memory>
#include <new>
#include <stochjet/stochjet.hpp>
#include "checks.hpp"
#include "support/scale.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

/// Runs a device's jobs on the host's threads, in memory that starts as NaNs.
struct pretend_device : sj::threads {
  struct ledger {
    std::size_t held = 0;
    std::size_t peak = 0;
    std::size_t threads_launched = 0;
    std::size_t host_tasks = 0;
    std::size_t copies_left = ~std::size_t{0};
  };

  std::size_t budget = std::size_t{1} << 26;
  std::shared_ptr<ledger> use = std::make_shared<ledger>();

  std::size_t memory_budget() const { return budget; }

  void operator()(std::size_t tasks, const std::function<void(std::size_t)>& task) const {
    use->host_tasks += tasks;
    threads::operator()(tasks, task);
  }

  std::shared_ptr<void> allocate(std::size_t bytes) const {
    use->held += bytes;
    use->peak = std::max(use->peak, use->held);
    return {std::memset(operator new(bytes), 0xff, bytes), [book = use, bytes](void* block) {
              book->held -= bytes;
              operator delete(block);
            }};
  }

  void copy(void* to, const void* from, std::size_t bytes) const {
    if (use->copies_left-- == 0) throw sj::device_error("the device is gone");
    std::memcpy(to, from, bytes);
  }

  template <class Job>
  void launch(const Job& job, std::size_t size) const {
    use->threads_launched += size;
    threads::operator()(size, job);
  }
};

std::vector<test::jet> mixed() { return test::mixed_jets(STOCHJET_SOURCE_DIR "/examples/data"); }

void expect_same(const std::string& name, std::size_t /*all*/, std::size_t differing) {
  CAPTURE(name);
  CHECK(differing == 0);
}

}  // namespace

TEST_CASE("a device's threads give the CPU's results in every bit, for good jets and bad") {
  test::device_checks(pretend_device{{3}}, mixed(), expect_same).run(test::scaled(70));
}

TEST_CASE("a batch is streamed through a device whose memory is far too small for it") {
  const pretend_device device{{2}, 1 << 19};
  std::vector<test::jet> jets(test::scaled(300), mixed().front());
  test::device_checks(device, jets, expect_same)
      .compare("streamed", sj::clusterer{}, {.trees = 64});
  CHECK(device.use->peak < device.budget);
  CHECK(device.use->held == 0);

  const pretend_device tiny{{2}, 1};
  test::device_checks(tiny, mixed(), expect_same).compare("tiny", sj::clusterer{}, {.trees = 33});
}

TEST_CASE("ordinary jets are prepared, grown and summarised with no work for the host") {
  auto jets = mixed();
  jets.resize(17);
  const pretend_device device{{1}};
  CHECK(sj::clusterer{}.summarise_batch(jets, {.trees = 32}, device).size() == 17);
  CHECK(device.use->host_tasks == 0);
  CHECK(device.use->threads_launched == 17 * (1 + 32 + 1));
}

TEST_CASE("a device's failure reaches the caller, and frees its memory") {
  for (const std::size_t copies : {0U, 2U, 3U, 5U}) {
    const pretend_device device{{1}};
    device.use->copies_left = copies;
    CHECK_THROWS_AS(sj::clusterer{}.summarise_batch(mixed(), {.trees = 1}, device),
                    sj::device_error);
    CHECK(device.use->held == 0);
  }
}

TEST_CASE("a device refuses a goal") {
  CHECK_THROWS_AS(
      sj::clusterer{}.sample_batch(mixed(), {.until = {.precision = 0.1}}, pretend_device{}),
      sj::option_error);
}
