#include <doctest/doctest.h>
#include <boost/histogram.hpp>
#include <boost/math/distributions/exponential.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/random/uniform_01.hpp>
#include <stochjet/mixture/component_pdf.hpp>
#include <stochjet/mixture/spline_histogram.hpp>
#include <stochjet/random/rng.hpp>

namespace sj = stochjet;
namespace bh = boost::histogram;
using doctest::Approx;

namespace {

double integral(const auto& f, double low, double high, int steps = 400) {
  double sum = 0;
  for (int i = 0; i < steps; ++i) sum += f(low + (high - low) * (i + 0.5) / steps);
  return sum * (high - low) / steps;
}

}  // namespace

TEST_CASE("a spline histogram follows a smooth density, and keeps each bin's content") {
  const boost::math::normal normal(0.3, 1);
  auto counts = bh::make_weighted_histogram(bh::axis::regular<>(16, -4, 4));
  for (int i = 0; i < 1600; ++i) {
    const double x = -4 + (i + 0.5) / 200;
    counts(x, bh::weight(pdf(normal, x)));
  }
  const sj::spline_histogram<1> spline(counts);
  for (const double x : {-2.3, -1.0, 0.0, 0.3, 0.61, 1.5, 2.9}) {
    CHECK(spline(x) == Approx(pdf(normal, x)).epsilon(0.003).scale(0));
  }
  CHECK(integral(spline, 2, 2.5) ==
        Approx(cdf(normal, 2.5) - cdf(normal, 2)).epsilon(0.001).scale(0));
  CHECK(spline(-4) > 0);
  CHECK(spline(4) > 0);
  CHECK(spline(4.001) == 0);
  CHECK(spline(-std::numeric_limits<double>::infinity()) == 0);
}

TEST_CASE("whatever the contents and the bins, it is never negative and integrates to 1") {
  auto engine = sj::keyed_xoshiro{}({7});
  const auto uniform = [&engine] { return boost::random::uniform_01<double>()(engine); };
  for (unsigned bins = 1; bins < 12; ++bins) {
    std::vector<double> edges{0};
    while (edges.size() <= bins) edges.push_back(edges.back() + 0.2 + uniform());
    auto line = bh::make_histogram(bh::axis::variable<>(edges));
    auto plane =
        bh::make_histogram(bh::axis::variable<>(edges), bh::axis::regular<>(1 + bins % 4, -1, 1));
    for (int i = 0; i < 6; ++i) {
      const double x = edges.back() * uniform();
      const auto weight = bh::weight(i == 5 ? -0.01 : std::pow(1000, uniform()));
      line(x, weight);
      plane(x, 2 * uniform() - 1, weight);
    }
    const sj::spline_histogram<1> f(line);
    const sj::spline_histogram<2> g(plane);
    double least = 0;
    const auto noted = [&least](double value) {
      least = std::min(least, value);
      return value;
    };
    CHECK(integral([&](double x) { return noted(f(x)); }, 0, edges.back(), 4000) ==
          Approx(1).epsilon(1e-4));
    const auto across = [&](double x) {
      return integral([&](double y) { return noted(g(std::pair(x, y))); }, -1, 1, 60);
    };
    CHECK(integral(across, 0, edges.back()) == Approx(1).epsilon(2e-3));
    CHECK(least == 0);
    CHECK(f(edges.back()) >= 0);
  }
}

TEST_CASE("a two-dimensional template of independent variables is the product of their templates") {
  const bh::axis::regular<> x_axis(8, 0, 4);
  const bh::axis::regular<double, bh::axis::transform::log> y_axis(6, 1, 20);
  auto xs = bh::make_histogram(x_axis);
  auto ys = bh::make_histogram(y_axis);
  auto both = bh::make_histogram(x_axis, y_axis);
  for (int i = 0; i < 8; ++i) {
    for (int j = 0; j < 6; ++j) {
      const auto weight = bh::weight((2 + std::sin(i / 2.)) / (1 + j));
      xs(x_axis.value(i + 0.5), weight);
      ys(y_axis.value(j + 0.5), weight);
      both(x_axis.value(i + 0.5), y_axis.value(j + 0.5), weight);
    }
  }
  const sj::product_pdf product(sj::spline_histogram<1>{xs}, sj::spline_histogram<1>{ys});
  for (const std::array<double, 2> point : {std::array{0.1, 1.1}, {1.7, 9.0}, {3.9, 3.0}}) {
    CHECK(sj::spline_histogram<2>(both)(point) == Approx(product(point)).epsilon(0.01).scale(0));
  }
}

TEST_CASE("a Boost.Math distribution is a PDF, with 0 outside its range") {
  const boost::math::exponential decay(2);
  CHECK(sj::density(decay, 1.0) == Approx(2 * std::exp(-2)));
  CHECK(sj::density(decay, -1.0) == 0);
  const sj::product_pdf product(decay, [](int n) { return n == 3 ? 0.5 : 0; });
  CHECK(product(std::tuple(0.0, 3)) == Approx(1));
  static_assert(!sj::component_pdf<boost::math::exponential, std::string>);
}

TEST_CASE("a histogram with nothing in it, or with NaN, is refused") {
  auto counts = bh::make_histogram(bh::axis::regular<>(4, 0, 1));
  counts(7);
  CHECK_THROWS_WITH_AS(sj::spline_histogram<1>{counts}, doctest::Contains("is empty"),
                       sj::input_error);
  counts(0.5);
  CHECK_THROWS_AS(sj::spline_histogram<1>{counts}(std::nan("")), sj::input_error);
  counts(0.1, bh::weight(std::nan("")));
  CHECK_THROWS_WITH(sj::spline_histogram<1>{counts}, doctest::Contains("not finite"));
}
