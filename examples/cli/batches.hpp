#pragma once

#include <cstddef>
#include <functional>
#include <range/v3/view/transform.hpp>
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <stochjet/execution/executor.hpp>
#include <stochjet/execution/threads.hpp>
#include <string>
#include <vector>
#include "progress.hpp"
#include "record_reader.hpp"

namespace stochjet::cli {

/// What sizes a batch.
struct batch_load {
  std::size_t trees = 0;  ///< For each record.
  std::size_t threads = 1;
};

/// The records that are in memory at one time. One that could not be read has no particles.
struct batch {
  std::size_t first = 0;  ///< Its number in the file.
  std::vector<record> records;
  /// Takes the message about a bad record.
  std::function<void(const std::string&)> refuse;
  const char* noun = "";
  const progress* meter = nullptr;
  std::size_t bytes_read = 0;

  const record& operator[](std::size_t number) const { return records[number - first]; }

  /// Calls `use(number, ensemble)` for each good record, and `refuse` for the others.
  template <class Clusterer, executor Executor, class Use>
  void sample(const Clusterer& sampler, const sample_options& options, const Executor& workers,
              const Use& use) const {
    meter->show(first, bytes_read);
    const auto results = sampler.sample_batch(
        records | ranges::views::transform(&record::particles), options, workers);
    meter->clear();
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i] && records[i].problem.empty()) {
        use(first + i, *results[i]);
      } else {
        refuse(records[i].place_of(noun, first + i, results[i].cause()));
      }
    }
  }
};

/// Streams a file through `work`. A refused record gets a message, and the others are still done.
/// Returns the exit status.
int each_batch(record_reader& reader, const batch_load& load,
               const std::function<void(batch&)>& work);

}  // namespace stochjet::cli
