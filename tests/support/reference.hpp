#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stochjet/cluster/ensemble.hpp>
#include <utility>
#include <vector>
#include "support/jets.hpp"

// Q-jets written straight from the paper, in long double, with none of the library's arithmetic.

namespace test {

struct pseudojet {
  long double px, py, pz, e;
  long double pt, y, phi;

  pseudojet(long double x, long double y_component, long double z, long double energy);
  long double mass() const;
};

pseudojet sum(const pseudojet& a, const pseudojet& b);
long double delta_r2(const pseudojet& a, const pseudojet& b);

using distance_formula = std::function<long double(const pseudojet&, const pseudojet&)>;
using log_weight_formula = std::function<long double(long double d, long double d_min)>;
using veto_formula =
    std::function<bool(const pseudojet& harder, const pseudojet& softer, const pseudojet& whole)>;

distance_formula pt_powers(double softer, double harder);
log_weight_formula exponential(double rigidity);
log_weight_formula power_law(double exponent);
/// A negative `fixed_d_cut` means `factor` · m / pT.
veto_formula pruning(double z_cut, double factor = 1, double fixed_d_cut = -1);

struct model {
  distance_formula distance = pt_powers(0, 0);
  log_weight_formula log_weight = exponential(0.1);
  veto_formula veto = pruning(0.1);
};

struct outcome {
  double probability = 0;
  double mass = 0;
};

/// Names a sequence of steps: 8 bits for each pair of nodes, and one for its veto.
using tree_code = std::uint64_t;
tree_code code_of(const std::vector<stochjet::step>& steps);

/// Every tree of a jet of up to 7 particles.
std::map<tree_code, outcome> enumerate(const jet& particles, const model& rules);

/// By how many standard deviations some counts miss those expected: the worse of Pearson's χ² and
/// a test for a tilt.
double misfit(const std::vector<std::pair<double, double>>& expected_and_seen);

/// That of the frequencies of whole trees. It is infinite if a tree is impossible or has the wrong
/// mass.
double misfit(const stochjet::ensemble& trees, const std::map<tree_code, outcome>& expected);

/// The same for a jet of any size, step by step: where the chosen pair falls in the step's exact
/// distribution, ordered by distance, must be uniform, and each veto must be the model's.
double stepwise_misfit(const stochjet::ensemble& trees, const jet& particles, const model& rules);

/// A right sampler passes this with probability 1 − 10⁻⁴.
inline constexpr double misfit_limit = 4;

}  // namespace test
