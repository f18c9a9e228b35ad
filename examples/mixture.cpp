// A peak on a falling background: its fraction, with an error, and each value's probability.

#include <boost/histogram.hpp>
#include <boost/math/distributions/normal.hpp>
#include <iostream>
#include <random>
#include <stochjet/stochjet.hpp>

namespace sj = stochjet;
namespace bh = boost::histogram;

namespace {

std::vector<double> draw(auto distribution, std::size_t count) {
  static std::mt19937 engine;
  std::vector<double> values(count);
  for (double& x : values) x = distribution(engine);
  return values;
}

}  // namespace

int main() {
  const std::exponential_distribution<> falling(0.4);
  const std::normal_distribution<> peak(4, 0.5);
  const std::vector<double> control = draw(falling, 100'000);
  std::vector<double> data = draw(falling, 800);
  for (const double x : draw(peak, 200)) data.push_back(x);

  auto counts = bh::make_histogram(bh::axis::regular<>(20, 0, 10));
  for (const double x : control) counts(x, bh::weight(1));
  const std::tuple pdfs{sj::spline_histogram<1>(counts), boost::math::normal(4, 0.5)};
  const sj::mixture_fit fit = sj::mixture_sampler(pdfs).fit(data, {.seed = 1});
  std::cout << fit.fraction(1) << ' ' << fit.memberships(1).back() << ' ' << fit.r_hat(1) << '\n';

  sj::fraction_calibration calibration(pdfs);
  for (int i = 0; i < 100; ++i) {
    calibration.add(0, draw(falling, 200));
    calibration.add(1, draw(peak, 50));
  }
  std::cout << fit.fraction(1) << " +- " << calibration.errors(fit)[1] << '\n';

  const auto background_here = sj::estimated_pdf<1>(fit, 0, counts, data);
  std::cout << "the background's density under the peak: " << background_here(4) << '\n';

  const auto smoothed_share = [](auto allocated, auto fractions, auto& /*engine*/) {
    for (std::size_t k = 0; k < fractions.size(); ++k) fractions[k] = allocated[k] + 1;
  };
  std::cout << sj::mixture_sampler(pdfs, smoothed_share).fit(data).fraction(1) << '\n';
}
