#include "support/reference.hpp"
#include <algorithm>
#include <array>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_01.hpp>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace test {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

struct candidate {
  std::size_t first, second;  // Node numbers, ascending.
  long double distance;
  double probability;
};

/// A tree part of the way through.
class clustering {
 public:
  clustering(const jet& particles, const model& rules) : rules_(&rules), whole_(0, 0, 0, 0) {
    for (const auto& p : particles) {
      const long double size = std::hypot(static_cast<long double>(p.px), p.py, p.pz);
      alive_.push_back(nodes_.size());
      nodes_.emplace_back(p.px, p.py, p.pz, std::max<long double>(p.e, size));
      whole_ = sum(whole_, nodes_.back());
    }
  }

  bool done() const { return alive_.size() == 1; }
  double mass() const { return static_cast<double>(nodes_.back().mass()); }

  std::vector<candidate> candidates() const {
    std::vector<candidate> pairs;
    long double d_min = std::numeric_limits<long double>::max();
    for (auto a = alive_.begin(); a != alive_.end(); ++a) {
      for (auto b = a + 1; b != alive_.end(); ++b) {
        pairs.push_back({*a, *b, rules_->distance(nodes_[*a], nodes_[*b]) + 1e-200L, 0});
        d_min = std::min(d_min, pairs.back().distance);
      }
    }
    double top = -impossible;
    for (candidate& pair : pairs) {
      pair.probability = static_cast<double>(rules_->log_weight(pair.distance, d_min));
      top = std::max(top, pair.probability);
    }
    double total = 0;
    for (candidate& pair : pairs) total += pair.probability = std::exp(pair.probability - top);
    for (candidate& pair : pairs) pair.probability /= total;
    return pairs;
  }

  stochjet::step take(std::size_t a, std::size_t b) {
    if (nodes_[a].pt < nodes_[b].pt) std::swap(a, b);
    const bool pruned = rules_->veto(nodes_[a], nodes_[b], whole_);
    std::erase(alive_, a);
    std::erase(alive_, b);
    alive_.push_back(nodes_.size());
    nodes_.push_back(pruned ? nodes_[a] : sum(nodes_[a], nodes_[b]));
    return {a, b, pruned};
  }

 private:
  const model* rules_;
  pseudojet whole_;
  std::vector<pseudojet> nodes_;
  std::vector<std::size_t> alive_;
};

tree_code extended(tree_code code, const stochjet::step& step) {
  const auto [low, high] = std::minmax(step.harder, step.softer);
  return code << 9 | low << 5 | high << 1 | (step.pruned ? 1U : 0U);
}

void walk(const clustering& state, tree_code code, double probability,
          std::map<tree_code, outcome>& trees) {
  if (state.done()) {
    trees[code] = {probability, state.mass()};
    return;
  }
  for (const candidate& pair : state.candidates()) {
    clustering next = state;
    const stochjet::step step = next.take(pair.first, pair.second);
    walk(next, extended(code, step), probability * pair.probability, trees);
  }
}

/// Pearson's χ², with small bins pooled, as standard deviations (Wilson and Hilferty).
double significance(std::vector<std::pair<double, double>> expected_and_seen) {
  std::sort(expected_and_seen.begin(), expected_and_seen.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  double chi2 = 0;
  double bins = 0;
  double expected = 0;
  double seen = 0;
  for (const auto& bin : expected_and_seen) {
    expected += bin.first;
    seen += bin.second;
    if (expected < 20) continue;
    chi2 += (seen - expected) * (seen - expected) / expected;
    ++bins;
    expected = seen = 0;
  }
  const double freedom = std::max(1.0, bins - 1);
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(chi2 / freedom) - 1 + variance) / std::sqrt(variance);
}

/// How far the mean of ln(expected count) over the trees seen lies from its expectation, in
/// standard deviations. It notices a tilt towards likely or unlikely trees long before χ² does.
double surprise(const std::vector<std::pair<double, double>>& expected_and_seen) {
  double trees = 0;
  double first = 0;
  double second = 0;
  double excess = 0;
  for (const auto& [expected, seen] : expected_and_seen) {
    const double score = std::log(expected + 10);
    trees += expected;
    first += expected * score;
    second += expected * score * score;
    excess += (seen - expected) * score;
  }
  return std::abs(excess) / std::sqrt(second - first * first / trees + 100);
}

}  // namespace

pseudojet::pseudojet(long double x, long double y_component, long double z, long double energy)
    : px(x),
      py(y_component),
      pz(z),
      e(energy),
      pt(std::hypot(px, py)),
      y(std::log((e + pz) / (e - pz)) / 2),
      phi(std::atan2(py, px)) {}

long double pseudojet::mass() const { return std::sqrt(std::max(0.0L, e * e - pz * pz - pt * pt)); }

pseudojet sum(const pseudojet& a, const pseudojet& b) {
  return {a.px + b.px, a.py + b.py, a.pz + b.pz, a.e + b.e};
}

long double delta_r2(const pseudojet& a, const pseudojet& b) {
  const long double turn = std::abs(a.phi - b.phi);
  const long double dphi = std::min(turn, 2 * std::numbers::pi_v<long double> - turn);
  return (a.y - b.y) * (a.y - b.y) + dphi * dphi;
}

distance_formula pt_powers(double softer, double harder) {
  return [=](const pseudojet& a, const pseudojet& b) {
    return std::pow(static_cast<double>(std::min(a.pt, b.pt)), softer) *
           std::pow(static_cast<double>(std::max(a.pt, b.pt)), harder) * delta_r2(a, b);
  };
}

log_weight_formula exponential(double rigidity) {
  return [=](long double d, long double d_min) { return -rigidity * (d - d_min) / d_min; };
}

log_weight_formula power_law(double exponent) {
  return [=](long double d, long double d_min) {
    return -exponent * std::log(static_cast<double>(d / d_min));
  };
}

veto_formula pruning(double z_cut, double factor, double fixed_d_cut) {
  return [=](const pseudojet& harder, const pseudojet& softer, const pseudojet& whole) {
    const long double d_cut = fixed_d_cut < 0 ? factor * whole.mass() / whole.pt : fixed_d_cut;
    return softer.pt / sum(harder, softer).pt < z_cut &&
           std::sqrt(delta_r2(harder, softer)) > d_cut;
  };
}

tree_code code_of(const std::vector<stochjet::step>& steps) {
  tree_code code = 0;
  for (const stochjet::step& step : steps) code = extended(code, step);
  return code;
}

std::map<tree_code, outcome> enumerate(const jet& particles, const model& rules) {
  std::map<tree_code, outcome> trees;
  walk(clustering(particles, rules), 0, 1, trees);
  return trees;
}

double misfit(const std::vector<std::pair<double, double>>& expected_and_seen) {
  return std::max(significance(expected_and_seen), surprise(expected_and_seen));
}

double misfit(const stochjet::ensemble& trees, const std::map<tree_code, outcome>& expected) {
  std::map<tree_code, double> seen;
  for (const stochjet::tree& tree : trees) {
    const auto found = expected.find(code_of(tree.steps()));
    if (found == expected.end() || found->second.probability < 1e-12 ||
        std::abs(found->second.mass - tree.mass()) > 1e-7 * tree.momentum().e) {
      return impossible;
    }
    ++seen[found->first];
  }
  std::vector<std::pair<double, double>> bins;
  bins.reserve(expected.size());
  for (const auto& [code, tree] : expected) {
    bins.emplace_back(tree.probability * static_cast<double>(trees.size()), seen[code]);
  }
  return misfit(bins);
}

double stepwise_misfit(const stochjet::ensemble& trees, const jet& particles, const model& rules) {
  // The last bins are narrow, because a bound that is too low loses the far pairs first.
  constexpr std::array edges{0.0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.96, 0.99, 1.0};
  std::vector<std::pair<double, double>> bins(edges.size() - 1);
  boost::random::mt19937 engine(1);
  for (const stochjet::tree& tree : trees) {
    clustering state(particles, rules);
    for (const stochjet::step& step : tree.steps()) {
      const std::vector<candidate> pairs = state.candidates();
      const auto chosen = std::find_if(pairs.begin(), pairs.end(), [&step](const candidate& pair) {
        return std::minmax(step.harder, step.softer) == std::minmax(pair.first, pair.second);
      });
      if (chosen == pairs.end() || chosen->probability < 1e-12) return impossible;
      double quantile = chosen->probability * boost::random::uniform_01<double>()(engine);
      for (auto pair = pairs.begin(); pair != pairs.end(); ++pair) {
        if (std::pair(pair->distance, pair) < std::pair(chosen->distance, chosen)) {
          quantile += pair->probability;
        }
      }
      for (std::size_t i = 0; i < bins.size(); ++i) {
        bins[i].first += edges[i + 1] - edges[i];
        bins[i].second += edges[i] <= quantile && quantile < edges[i + 1] ? 1 : 0;
      }
      if (state.take(step.harder, step.softer).pruned != step.pruned) return impossible;
    }
  }
  return significance(bins);
}

}  // namespace test
