#include "qjets.hpp"
#include <cerrno>
#include <exception>
#include <iomanip>
#include <iostream>
#include <range/v3/view/transform.hpp>
#include <stochjet/stochjet.hpp>
#include <system_error>
#include <vector>
#include "jet_reader.hpp"
#include "progress.hpp"

namespace stochjet::cli {
namespace {

/// The jets that are in memory at one time, and the error that stopped the reading, if any.
struct batch {
  std::vector<jet_record> jets;
  std::exception_ptr failure;
};

/// Takes about a tenth of a second of work for each thread, and at most a few million trees.
batch read_batch(jet_reader& reader, std::size_t trees, std::size_t threads) {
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

void print_problem(const std::string& file, std::size_t jet, const jet_record& record,
                   const jet_result& result) {
  std::cerr << "stochjet: " << file << ": ";
  if (record.problem.empty()) {
    std::cerr << detail::in_jet(jet, result.cause()) << " (the jet starts at line "
              << record.first_line << ")\n";
  } else {
    std::cerr << "jet " << jet << ", " << record.problem << '\n';
  }
}

template <class Clusterer>
int run(const Clusterer& qjets, const qjets_settings& settings) {
  const threads workers{settings.threads};
  const std::size_t concurrency = workers.concurrency();
  jet_reader reader(settings.file);
  const progress meter(settings.file);
  std::size_t jets = 0;
  std::size_t bad = 0;
  for (;;) {
    meter.show(jets, reader.bytes_read());
    const batch next = read_batch(reader, settings.options.trees, concurrency);
    const auto results = qjets.sample_batch(
        next.jets | ranges::views::transform(&jet_record::particles), settings.options, workers);
    meter.clear();
    if (jets == 0 && !results.empty()) print_header();
    for (std::size_t i = 0; i < results.size(); ++i, ++jets) {
      if (results[i] && next.jets[i].problem.empty()) {
        print_row(jets, *results[i], settings.mass);
      } else {
        print_problem(settings.file, jets, next.jets[i], results[i]);
        ++bad;
      }
    }
    if (!std::cout.flush()) throw std::system_error(errno, std::generic_category(), "output");
    if (next.failure) std::rethrow_exception(next.failure);
    if (results.empty()) break;
  }
  if (jets == 0) throw input_error(settings.file + ": no jets; a row is px py pz E");
  if (bad > 0) std::cerr << "stochjet: " << bad << " of " << jets << " jets have no row\n";
  return bad == 0 ? 0 : 1;
}

}  // namespace

int run_qjets(const qjets_settings& settings) {
  settings.mass.check();
  const exponential_weight weight{.rigidity = settings.rigidity};
  return settings.distance == "kt" ? run(clusterer{kt{}, weight}, settings)
                                   : run(clusterer{cambridge_aachen{}, weight}, settings);
}

}  // namespace stochjet::cli
