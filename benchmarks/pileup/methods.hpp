#pragma once

#include <fastjet/PseudoJet.hh>
#include <functional>
#include <stochjet/pileup/model.hpp>
#include <string>
#include <vector>
#include "../samples.hpp"
#include "../stopwatch.hpp"

namespace bench {

using momenta = std::vector<fastjet::PseudoJet>;

struct cleaned {
  momenta particles;  ///< Those that are left, with their momenta corrected.
  double seconds;     ///< Of the method itself, without converting to or from `PseudoJet`.
};

/// One way to remove pileup.
struct method {
  std::string name;
  /// What tuning may change.
  std::vector<double> settings;
  std::function<cleaned(const event&, const std::vector<double>& settings)> clean;
  /// The anti-kT jets above 5 GeV of the cleaned event, at this radius.
  std::function<momenta(const momenta&, double radius)> find_jets = plain_jets;

  static momenta plain_jets(const momenta& particles, double radius);
};

method filter_method(const stochjet::pileup_model& model);
method puppi_method(std::size_t collisions);

/// Area subtraction, SoftKiller and iterative constituent subtraction, each after removing the
/// pileup tracks.
std::vector<method> fastjet_methods(std::size_t collisions);

}  // namespace bench
