#include <exception>
#include <iomanip>
#include <iostream>
#include <range/v3/view/transform.hpp>
#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/execution/threads.hpp>
#include <vector>
#include "commands.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "table_reader.hpp"

namespace stochjet::cli {
namespace {

/// The jets that are in memory at one time, and the error that stopped the reading, if any.
struct batch {
  std::vector<record> jets;
  std::exception_ptr failure;
};

/// Takes about a tenth of a second of work for each thread, and at most a few million trees.
batch read_batch(table_reader& reader, std::size_t trees, std::size_t threads) {
  batch next;
  try {
    for (std::size_t work = 0;
         work < threads * 200'000'000 && next.jets.size() * trees < 2'000'000;) {
      auto jet = reader.next();
      if (!jet) break;
      const std::size_t size = jet->particles.size();
      work += (size + 20) * (size + 20) * (trees + 16);
      if (!jet->problem.empty()) jet->particles.clear();
      next.jets.push_back(std::move(*jet));
    }
  } catch (const std::exception&) {
    next.failure = std::current_exception();
  }
  return next;
}

void print_header() {
  std::cout << "jet,constituents,mean_mass,rms,volatility,window_fraction,mean_mass_error,"
               "rms_error,volatility_error,window_fraction_error,left_out\n"
            << std::setprecision(8);
}

void print_row(std::size_t jet, const ensemble& trees, const window& mass) {
  const std::vector<double> masses = trees.masses();
  const auto [mean, rms, volatility] = summarise(masses);
  const auto columns = {mean, rms, volatility, fraction_in(masses, mass)};
  std::cout << jet << ',' << trees.constituents();
  for (const estimate& column : columns) std::cout << ',' << column.value;
  for (const estimate& column : columns) std::cout << ',' << column.error;
  std::cout << ',' << trees.left_out().total() << '\n';
}

template <class Clusterer>
int run_with(const Clusterer& qjets, const qjets_settings& settings) {
  const threads workers{settings.threads};
  const std::size_t concurrency = workers.concurrency();
  table_reader reader(settings.file);
  const progress meter(settings.file, "jets");
  std::size_t jets = 0;
  std::size_t bad = 0;
  for (;;) {
    meter.show(jets, reader.bytes_read());
    const batch next = read_batch(reader, settings.options.trees, concurrency);
    const auto results = qjets.sample_batch(
        next.jets | ranges::views::transform(&record::particles), settings.options, workers);
    meter.clear();
    if (jets == 0 && !results.empty()) print_header();
    for (std::size_t i = 0; i < results.size(); ++i, ++jets) {
      if (results[i] && next.jets[i].problem.empty()) {
        print_row(jets, *results[i], settings.mass);
      } else {
        std::cerr << "stochjet: " << settings.file << ": "
                  << next.jets[i].place_of("jet", jets, results[i].cause()) << '\n';
        ++bad;
      }
    }
    print();
    if (next.failure) std::rethrow_exception(next.failure);
    if (results.empty()) break;
  }
  if (jets == 0) throw input_error(settings.file + ": no jets; a row is px py pz E");
  if (bad > 0) std::cerr << "stochjet: " << bad << " of " << jets << " jets have no row\n";
  return bad == 0 ? 0 : 1;
}

}  // namespace

int run(const qjets_settings& settings) {
  settings.mass.check();
  const exponential_weight weight{.rigidity = settings.rigidity};
  return settings.distance == "kt" ? run_with(clusterer{kt{}, weight}, settings)
                                   : run_with(clusterer{cambridge_aachen{}, weight}, settings);
}

}  // namespace stochjet::cli
