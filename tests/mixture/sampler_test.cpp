#include <doctest/doctest.h>
#include <boost/histogram.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/taus88.hpp>
#include <numeric>
#include <stochjet/mixture/estimated_pdf.hpp>
#include <stochjet/mixture/sampler.hpp>
#include "support/scale.hpp"

namespace sj = stochjet;
using boost::math::normal;
using doctest::Approx;
using doctest::Contains;

namespace {

const std::tuple two_normals{normal(0, 1), normal(1.5, 1)};

/// `counts[k]` draws about 1.5 k.
std::vector<double> draws(const std::vector<int>& counts) {
  auto engine = sj::keyed_xoshiro{}({3});
  std::vector<double> xs;
  double mean = 0;
  for (const int count : counts) {
    for (int i = 0; i < count; ++i)
      xs.push_back(boost::random::normal_distribution<>(mean, 1)(engine));
    mean += 1.5;
  }
  return xs;
}

/// Moments of the posterior under a Dirichlet prior, by summing over a grid of fractions.
struct exact_posterior {
  std::vector<double> mean, square, first_membership;

  exact_posterior(const std::vector<normal>& pdfs, const std::vector<double>& xs,
                  const std::vector<int>& labels, double prior)
      : mean(pdfs.size()), square(mean), first_membership(mean) {
    std::vector<std::vector<double>> f;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      f.emplace_back();
      for (int k = 0; k < std::ssize(pdfs); ++k) {
        const bool allowed = labels.empty() || labels[i] < 0 || labels[i] == k;
        f.back().push_back(allowed ? pdf(pdfs.begin()[k], xs[i]) : 0);
      }
    }
    double total = 0;
    const int steps = pdfs.size() == 2 ? 1 : 100;
    for (int cell = 0; cell < 200 * steps; ++cell) {
      const double u = (cell % 200 + 0.5) / 200;
      const double v = (std::floor(cell / 200.) + 0.5) / steps;
      const auto alpha =
          pdfs.size() == 2 ? std::vector{u, 1 - u} : std::vector{u, (1 - u) * v, (1 - u) * (1 - v)};
      const auto mixed = [&alpha](const std::vector<double>& row) {
        return std::inner_product(row.begin(), row.end(), alpha.begin(), 0.0);
      };
      double weight = pdfs.size() == 2 ? 1 : 1 - u;
      for (const auto& row : f) weight *= mixed(row);
      for (const double a : alpha) weight *= std::pow(a, prior - 1);
      total += weight;
      for (std::size_t k = 0; k < pdfs.size(); ++k) {
        mean[k] += weight * alpha[k];
        square[k] += weight * alpha[k] * alpha[k];
        first_membership[k] += weight * alpha[k] * f[0][k] / mixed(f[0]);
      }
    }
    for (auto* moments : {&mean, &square, &first_membership}) {
      for (double& x : *moments) x /= total;
    }
  }

  void check(const sj::mixture_fit& fit) const {
    for (std::size_t k = 0; k < mean.size(); ++k) {
      const double spread = std::sqrt(square[k] - mean[k] * mean[k]);
      const double error = spread / std::sqrt(fit.effective_sample_size(k));
      CHECK(std::abs(fit.fraction(k) - mean[k]) < 4 * error);
      CHECK(std::abs(fit.spread(k) - spread) < 4 * error);
      CHECK(std::abs(fit.memberships(k)[0] - first_membership[k]) < 12 * error);
    }
    CHECK(fit.converged());
  }
};

}  // namespace

TEST_CASE("the default chain samples the exact posterior") {
  const sj::mixture_options options{.iterations = test::scaled(20'000)};
  const auto xs = draws({25, 12});
  const exact_posterior exact({normal(0, 1), normal(1.5, 1)}, xs, {}, 1);
  exact.check(sj::mixture_sampler(two_normals).fit(xs, options));
  exact.check(sj::mixture_sampler(two_normals, sj::dirichlet_update{},
                                  sj::keyed_engine<boost::random::taus88>{})
                  .fit(xs, options));
}

TEST_CASE("so it does with three components, known labels and another prior") {
  const std::vector pdfs{normal(0, 1), normal(1.5, 1), normal(3, 1)};
  const auto xs = draws({10, 6, 5});
  std::vector<int> labels(xs.size(), sj::unlabelled);
  labels[3] = labels[4] = 2;
  labels[20] = 0;
  const auto fit = sj::mixture_sampler(pdfs, sj::dirichlet_update{.prior = 2})
                       .fit(xs, {.iterations = test::scaled(20'000), .labels = labels});
  exact_posterior(pdfs, xs, labels, 2).check(fit);
  CHECK(fit.memberships(2)[3] == 1);
  CHECK(fit.memberships(0)[3] == 0);
  CHECK(fit.sampled() == xs.size() - 3);
}

TEST_CASE("the paper's update makes the allocated share the next fraction") {
  const auto xs = draws({5, 5});
  const auto fit =
      sj::mixture_sampler(two_normals, sj::share_update{}).fit(xs, {.burn_in = 0, .chains = 64});
  double expected = 0;
  double variance = 0;
  double found = 0;
  int stuck = 0;
  for (const std::vector<double>& chain : fit.trace(1)) {
    for (std::size_t t = 1; t < chain.size() && chain[t - 1] > 0 && chain[t - 1] < 1; ++t) {
      REQUIRE(chain[t] * 10 == Approx(std::round(chain[t] * 10)));
      found += chain[t] * 10;
      for (const double x : xs) {
        const double s = chain[t - 1] * pdf(normal(1.5, 1), x);
        const double p = s / (s + (1 - chain[t - 1]) * pdf(normal(0, 1), x));
        expected += p;
        variance += p * (1 - p);
      }
    }
    const auto end = std::ranges::find_if(chain, [](double a) { return a == 0 || a == 1; });
    if (end != chain.end()) {
      ++stuck;
      CHECK(std::count(end, chain.end(), *end) == chain.end() - end);
    }
  }
  CHECK(std::abs(found - expected) < 4 * std::sqrt(variance));
  CHECK(stuck > 32);
  CHECK_FALSE(fit.converged());
}

TEST_CASE("the default does not stick where the paper's update does") {
  const auto xs = draws({30});
  CHECK(sj::mixture_sampler(two_normals, sj::share_update{}).fit(xs).trace(1)[0].back() == 0);
  for (const auto& chain : sj::mixture_sampler(two_normals).fit(xs).trace(1)) {
    CHECK(std::ranges::min(chain) > 0);
    CHECK(std::ranges::max(chain) < 1);
  }
}

TEST_CASE("EM finds the fractions of highest likelihood, whatever the seed") {
  const auto xs = draws({3000, 1000});
  const sj::mixture_sampler em(two_normals, sj::em_update{});
  const auto fit = em.fit(xs);
  const auto slope = [&xs](double alpha) {
    double sum = 0;
    for (const double x : xs) {
      const double b = pdf(normal(0, 1), x);
      const double s = pdf(normal(1.5, 1), x);
      sum += (s - b) / (alpha * s + (1 - alpha) * b);
    }
    return sum;
  };
  CHECK(slope(fit.fraction(1) - 1e-5) > 0);
  CHECK(slope(fit.fraction(1) + 1e-5) < 0);
  CHECK(fit.converged());
  CHECK(fit.spread(1) == 0);
  CHECK(fit.fraction(1) == em.fit(xs, {.seed = 9}).fraction(1));
  CHECK_FALSE(em.fit(xs, {.iterations = 4, .burn_in = 0}).converged());
}

TEST_CASE("results depend on the seed and the event id, and not on the SIMD width") {
  const auto xs = draws({2100, 77});
  const sj::mixture_sampler gibbs(two_normals);
  const sj::mixture_sampler em(two_normals, sj::em_update{});
  const sj::mixture_options options{.iterations = 20, .burn_in = 2, .chains = 2};
  const auto widest = gibbs.fit(xs, options);
  for (const int width : {1, 4, 8}) {
    sj::mixture_options narrow = options;
    narrow.max_simd_width = width;
    const auto fit = gibbs.fit(xs, narrow);
    CHECK(fit.trace(0) == widest.trace(0));
    CHECK(std::ranges::equal(fit.memberships(1), widest.memberships(1)));
    CHECK(em.fit(xs, narrow).trace(0) == em.fit(xs, options).trace(0));
  }
  CHECK(widest.trace(0)[0] != widest.trace(0)[1]);
  CHECK(gibbs.fit(xs, {20, 2, 2, 1}).trace(0) != widest.trace(0));
  CHECK(gibbs.fit(xs, {20, 2, 2, 0, 5}).trace(0) != widest.trace(0));
}

TEST_CASE("a fit gives each component's share of a subset, and its PDF in this event") {
  const std::tuple apart{normal(0, 1), normal(30, 1)};
  const std::vector<double> xs{0.1, 0.2, 0.3, 29, 31};
  const auto fit = sj::mixture_sampler(apart).fit(xs);
  CHECK(fit.fraction_in(std::vector{0, 1, 2, 3}, 0) == Approx(0.75));
  CHECK(fit.fraction_in(std::vector{3, 2}, 0, [&xs](std::size_t i) { return xs[i]; }) ==
        Approx(0.3 / 29.3));
  CHECK(fit.fraction_in(std::vector<int>{}, 0) == 0);
  CHECK_THROWS_WITH(fit.fraction_in(std::vector{5}, 0), Contains("index 5"));
  CHECK_THROWS_AS(fit.fraction(2), sj::option_error);

  const auto bins = boost::histogram::make_histogram(boost::histogram::axis::regular<>(4, -8, 32));
  const auto signal = sj::estimated_pdf<1>(fit, 1, bins, xs);
  CHECK(signal(30) > 0.05);
  CHECK(signal(-3) < 1e-6);
  CHECK(sj::estimated_pdf<1>(fit, 0, bins, xs)(-3) > 0.05);
  CHECK_THROWS_AS(sj::estimated_pdf<1>(fit, 0, bins, draws({6})), sj::input_error);
}

TEST_CASE("an observation that nothing explains is left out, and gets the fractions") {
  const sj::mixture_sampler sampler(two_normals);
  auto xs = draws({20, 20});
  const double fraction = sampler.fit(xs).fraction(1);
  xs.push_back(1e6);
  const auto fit = sampler.fit(xs);
  CHECK(fit.fraction(1) == fraction);
  CHECK(fit.unexplained() == 1);
  CHECK(fit.memberships(1).back() == fraction);

  // Far out, the densities are below float's range.
  xs.back() = 30;
  const auto far = sampler.fit(xs);
  CHECK(far.memberships(1).back() == Approx(1));
}

TEST_CASE("bad events, options and policies are refused by name") {
  using numbers = std::vector<double>;
  const sj::mixture_sampler sampler(two_normals);
  CHECK_THROWS_WITH_AS(sampler.fit(numbers{}), Contains("no observations"), sj::input_error);
  CHECK_THROWS_WITH(sampler.fit(numbers{1e6}), Contains("outside every"));
  CHECK_THROWS_WITH(sampler.fit(numbers{0, 1}, {.labels = std::vector{0}}), Contains("1 labels"));
  CHECK_THROWS_WITH(sampler.fit(numbers{0, 1}, {.labels = std::vector{0, 2}}),
                    Contains("observation 1: the label 2"));
  CHECK_THROWS_WITH(sampler.fit(numbers{0, std::nan("")}), Contains("observation 1"));
  CHECK_THROWS_AS(sampler.fit(numbers{0}, {.iterations = 0}), sj::option_error);
  CHECK_THROWS_AS(sampler.fit(numbers{0}, {.chains = 0}), sj::option_error);
  CHECK_THROWS_AS(sampler.fit(numbers{0}, {1'000'000, 0, 64}), sj::option_error);
  CHECK_THROWS_AS(sj::mixture_sampler(two_normals, sj::dirichlet_update{.prior = 0}),
                  sj::option_error);
  CHECK_THROWS_AS(sj::mixture_sampler(std::vector{normal()}), sj::option_error);

  const sj::mixture_sampler echo(std::tuple{normal(), [](double x) { return x; }});
  CHECK_THROWS_WITH_AS(echo.fit(numbers{1, -2}),
                       Contains("observation 1: the density of component 1 is -2"),
                       sj::policy_error);
  const auto broken = [](auto /*counts*/, std::span<double> fractions, auto& /*engine*/) {
    fractions[0] = -1;
  };
  CHECK_THROWS_AS(sj::mixture_sampler(two_normals, broken).fit(numbers{0}), sj::policy_error);
}
