#include "batches.hpp"
#include <algorithm>
#include <exception>
#include <iostream>
#include <utility>

namespace stochjet::cli {
namespace {

/// Takes about a tenth of a second of work for each thread, and at most a few million trees.
/// Returns the error that stopped the reading, if any.
std::exception_ptr read_batch(record_reader& reader, const batch_load& load, batch& next) {
  next.records.clear();
  try {
    std::size_t work = 0;
    while (next.records.size() * load.trees < 2'000'000 &&
           (work < load.threads * 200'000'000 || next.records.size() < load.threads)) {
      auto read = reader.next();
      if (!read) break;
      const std::size_t size = read->particles.size();
      work += (size + 20) * (size + 20) * (std::min<std::size_t>(load.trees, 4096) + 16);
      if (!read->problem.empty()) read->particles.clear();
      next.records.push_back(std::move(*read));
    }
  } catch (const std::exception&) {
    return std::current_exception();
  }
  return nullptr;
}

}  // namespace

int each_batch(record_reader& reader, const batch_load& load,
               const std::function<void(batch&)>& work) {
  const bool jets = reader.wanted() == content::jets;
  const char* const plural = jets ? "jets" : "events";
  const progress meter(reader.path(), plural);
  std::size_t bad = 0;
  const auto refuse = [&](const std::string& problem) {
    std::cerr << "stochjet: " << reader.path() << ": " << problem << '\n';
    ++bad;
  };
  batch next{.records = {}, .refuse = refuse, .noun = jets ? "jet" : "event", .meter = &meter};
  do {
    const std::exception_ptr failure = read_batch(reader, load, next);
    next.bytes_read = reader.bytes_read();
    if (!next.records.empty()) work(next);
    next.first += next.records.size();
    if (failure) std::rethrow_exception(failure);
  } while (!next.records.empty());

  const std::size_t done = next.first;
  if (done == 0) {
    throw input_error(reader.path() + ": no " + plural +
                      (reader.finds_jets() ? " above --jet-min-pt" : "; a row is px py pz E"));
  }
  if (bad > 0) {
    std::cerr << "stochjet: " << bad << " of " << done << ' '
              << (reader.finds_jets() ? "jets or events" : plural) << " have no row\n";
  }
  return bad == 0 ? 0 : 1;
}

}  // namespace stochjet::cli
