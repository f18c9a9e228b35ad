// The mixture paper's claims, measured on many events, as Markdown.
// usage: mixture_table [FILE]    FILE gets the data for figure1.gp

#include <algorithm>
#include <array>
#include <boost/histogram.hpp>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <stochjet/random/below.hpp>
#include <stochjet/stochjet.hpp>
#include "events.hpp"

namespace bench {
namespace {

namespace sj = stochjet;
namespace bh = boost::histogram;
using sj::cli::eta_and_log_pt;

constexpr int bins = 20;
constexpr std::size_t signal = 1;
constexpr sj::mixture_options as_in_paper{.iterations = 1000, .burn_in = 100, .chains = 1};

double eta_of(const sj::four_momentum& p) { return eta_and_log_pt(p)[0]; }
bool is_signal(const sj::cli::particle& p) { return p.label == sj::truth::leading_vertex; }

auto eta_histogram() { return bh::make_histogram(bh::axis::regular<>(bins, -5, 5)); }
using histogram = decltype(eta_histogram());
using curve = sj::spline_histogram<1>;

curve eta_shape(std::span<const event> sample) {
  histogram counts = eta_histogram();
  for (const event& each : sample) {
    for (const auto& p : each) counts(eta_of(p));
  }
  return curve(counts);
}

/// The shape's share of a bin, by the midpoint rule.
double share_of(const curve& shape, int bin) {
  double sum = 0;
  for (int i = 0; i < 10; ++i) sum += shape(-5 + 0.5 * bin + 0.05 * (i + 0.5)) * 0.05;
  return sum;
}

double total_of(const histogram& counts) { return bh::algorithm::sum(counts, bh::coverage::inner); }

/// Σ (n − ν)² / ν / 19, with n the true counts and ν the shape scaled to their total.
double chi2(const histogram& truth, const curve& shape) {
  double sum = 0;
  for (int bin = 0; bin < bins; ++bin) {
    const double expected = total_of(truth) * share_of(shape, bin);
    sum += std::pow(static_cast<double>(truth.at(bin)) - expected, 2) / expected;
  }
  return sum / (bins - 1);
}

double true_fraction(const event& particles) {
  return static_cast<double>(std::ranges::count_if(particles, is_signal)) /
         static_cast<double>(particles.size());
}

/// Values by name, to be averaged over events.
class tally {
 public:
  void add(const std::string& name, double value) { values_[name].push_back(value); }
  const std::vector<double>& operator[](const std::string& name) const { return values_.at(name); }

  std::string mean(const std::string& name) const {
    if (!values_.contains(name)) return "too few events";
    const auto [value, error] = sj::summarise(values_.at(name)).mean;
    std::ostringstream text;
    text << std::setprecision(3) << value << " ± " << std::setprecision(1) << error;
    return text.str();
  }

 private:
  std::map<std::string, std::vector<double>> values_;
};

class study {
 public:
  void add(const event& particles) {
    const sj::mixture_fit both = paper_.fit(particles, as_in_paper, eta_and_log_pt);
    const sj::mixture_fit eta_alone = paper_eta_.fit(particles, as_in_paper, eta_of);
    for (const std::size_t k : {0U, 1U}) {
      const histogram truth = true_counts(particles, k);
      const auto add_chi2 = [&](const char* name, const curve& shape) {
        results_.add(name + std::to_string(k), chi2(truth, shape));
      };
      add_chi2("template", shapes_.at(k));
      add_chi2("both", estimate(both, k, particles));
      add_chi2("eta", estimate(eta_alone, k, particles));
      add_chi2("all", eta_shape({&particles, 1}));
    }
    results_.add("beats", results_["both1"].back() < results_["template1"].back());
    const auto stuck = [](const sj::mixture_fit& fit) {
      return std::fmod(fit.trace(0)[0].back(), 1) == 0;
    };
    results_.add("stuck_both", stuck(both));
    results_.add("stuck_eta", stuck(eta_alone));
    const sj::mixture_fit em = em_.fit(particles, {}, eta_and_log_pt);
    results_.add("from_em", std::abs(both.fraction(signal) - em.fraction(signal)));
  }

  void print_shapes() const {
    std::cout << "| Mean χ²/ndof | Background | Signal |\n|---|---|---|\n";
    const auto row = [this](const char* title, const std::string& name) {
      std::cout << "| " << title << " | " << results_.mean(name + "0") << " | "
                << results_.mean(name + "1") << " |\n";
    };
    row("Control-sample template", "template");
    row("The sampler's estimate, (η, pT) templates", "both");
    row("The same, η alone", "eta");
    row("A histogram of all particles, unclassified", "all");
    std::cout << "\nThe estimate beats the signal template: " << results_.mean("beats")
              << "\nThe worst signal template: " << std::ranges::max(results_["template1"])
              << "\nChains that stick, with (η, pT): " << results_.mean("stuck_both")
              << "\nChains that stick, with η alone: " << results_.mean("stuck_eta")
              << "\nMean |α − EM's α|: " << results_.mean("from_em") << "\n";
  }

  /// The event whose signal template is at the 90th percentile of misfit; the paper's was extreme.
  std::size_t event_for_figure() const {
    std::vector<double> sorted = results_["template1"];
    std::ranges::sort(sorted);
    const auto& all = results_["template1"];
    return static_cast<std::size_t>(std::ranges::find(all, sorted[sorted.size() * 9 / 10]) -
                                    all.begin());
  }

  /// Three blocks: the two χ²/ndof; each bin; and the two curves.
  void write_figure(const event& particles, std::ostream& out) const {
    const histogram truth = true_counts(particles, signal);
    const curve found =
        estimate(paper_.fit(particles, as_in_paper, eta_and_log_pt), signal, particles);
    const curve& control = shapes_[signal];
    out << chi2(truth, control) << ' ' << chi2(truth, found) << "\n\n\n";
    for (int bin = 0; bin < bins; ++bin) {
      const double count = truth.at(bin);
      out << -4.75 + 0.5 * bin << ' ' << 2 * count / total_of(truth) << ' '
          << 2 * std::sqrt(count) / total_of(truth) << ' ' << 2 * share_of(control, bin) << ' '
          << 2 * share_of(found, bin) << '\n';
    }
    out << "\n\n";
    for (int i = -100; i <= 100; ++i)
      out << i / 20. << ' ' << control(i / 20.) << ' ' << found(i / 20.) << '\n';
  }

 private:
  static histogram true_counts(const event& particles, std::size_t k) {
    histogram counts = eta_histogram();
    for (const auto& p : particles) {
      if (is_signal(p) == (k == signal)) counts(eta_of(p));
    }
    return counts;
  }

  static curve estimate(const sj::mixture_fit& fit, std::size_t k, const event& particles) {
    return sj::estimated_pdf<1>(fit, k, eta_histogram(), particles, eta_of);
  }

  std::vector<curve> shapes_{eta_shape(events("minbias14", half::training)),
                             eta_shape(events("ttbar14", half::training))};
  sj::mixture_sampler<sj::cli::template_pair, sj::share_update> paper_{training_templates()};
  sj::mixture_sampler<sj::cli::template_pair, sj::em_update> em_{paper_.components()};
  sj::mixture_sampler<std::vector<curve>, sj::share_update> paper_eta_{shapes_};
  tally results_;
};

/// The same numbers of signal and background particles, each from an event of its own.
event scrambled(event particles, sj::xoshiro128pp& engine) {
  for (auto& p : particles) {
    const auto label = p.label;
    const std::span<const event> from = events(is_signal(p) ? "ttbar14" : "minbias14");
    // Large events are drawn more often, so that all particles are equally likely.
    for (bool drawn = false; !drawn;) {
      const event& source = from[sj::detail::random_below(from.size(), engine)];
      const std::size_t i = sj::detail::random_below(1500, engine);
      drawn = i < source.size();
      if (drawn) p = source[i];
    }
    p.label = label;
  }
  return particles;
}

/// How often the truth lies within the default sampler's spread, and within the calibrated error.
void print_coverage(std::span<const event> paper_events) {
  const sj::mixture_sampler sampler(training_templates());
  const auto calibration = sj::cli::calibrate(
      sampler.components(), events("minbias14", half::training), events("ttbar14", half::training));
  const auto row = [&](const std::string& title, const auto& event_of) {
    tally results;
    for (std::size_t i = 0; i < paper_events.size(); ++i) {
      const event particles = event_of(i);
      const sj::mixture_fit fit = sampler.fit(particles, {}, eta_and_log_pt);
      const double miss = fit.fraction(signal) - true_fraction(particles);
      results.add("miss", miss);
      results.add("spread", fit.spread(signal));
      results.add("in_spread", std::abs(miss) <= fit.spread(signal));
      if (!calibration.suffices_for(fit)) continue;
      const double error = calibration.errors(fit, {.seed = i})[signal];
      results.add("error", error);
      results.add("in_error", std::abs(miss) <= error);
      results.add("in_95",
                  std::abs(miss) <= calibration.errors(fit, {.coverage = 0.95, .seed = i})[signal]);
    }
    std::cout << "| " << title << " | " << std::setprecision(2)
              << sj::summarise(results["miss"]).mean.value << " / "
              << sj::summarise(results["miss"]).rms.value;
    for (const char* name : {"spread", "in_spread", "error", "in_error", "in_95"})
      std::cout << " | " << results.mean(name);
    std::cout << " |" << std::endl;
  };
  std::cout << "\n| Events | Bias / rms | Chain's spread | It covers | Calibrated error | It "
               "covers | At 95% |\n"
            << "|---|---|---|---|---|---|---|\n";
  auto engine = sj::keyed_xoshiro{}({});
  row("The paper's", [&](std::size_t i) { return paper_events[i]; });
  row("Their particles drawn independently",
      [&](std::size_t i) { return scrambled(paper_events[i], engine); });
  for (const std::size_t collisions : {2U, 30U}) {
    row("tt̄ and " + std::to_string(collisions) + " collisions",
        [=](std::size_t i) { return under_pileup("ttbar14", i, collisions); });
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::vector<bench::event> all;
  bench::study shapes;
  while (all.size() < bench::events("ttbar14").size())
    shapes.add(all.emplace_back(bench::paper_event(all.size())));
  shapes.print_shapes();
  if (argc > 1) {
    std::ofstream file(argv[1]);
    shapes.write_figure(all[shapes.event_for_figure()], file);
  }
  bench::print_coverage(all);
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
