// The pileup filter on component PDFs of your own: here, spline histograms of two features.

#include <boost/histogram.hpp>
#include <iostream>
#include <stochjet/stochjet.hpp>
#include "example_event.hpp"

namespace sj = stochjet;
namespace bh = boost::histogram;
using sj::cli::tag_of;

int main() {
  const sj::feature_list features{{sj::attribute::log_pt},
                                  {{.radius = 0.8F, .sums = {{0.5F, 0.05F}}}}};
  const sj::pileup_design design{.even_tracks = 150, .central = features, .forward = features};

  auto signal = bh::make_histogram(bh::axis::regular<>(6, -1.1, 3), bh::axis::regular<>(6, 0, 10));
  auto pileup = signal;
  for (std::size_t number = 1; number < 8; ++number) {
    const std::vector<particle> event = example_event(number, 20);
    sj::observe(design, event, tag_of, [&](std::size_t i, const sj::pileup_observation& x) {
      (event[i].label == sj::truth::pileup ? pileup : signal)(x.features[0], x.features[1]);
    });
  }

  const auto pdf_of = [](const auto& counts) {
    return [spline = sj::spline_histogram<2>(counts)](const sj::pileup_observation& x) {
      return spline(std::array{x.features[0], x.features[1]});
    };
  };
  const sj::pileup_filter filter(design, pdf_of(signal), pdf_of(pileup));
  const sj::pileup_weights weights = filter.weigh(example_event(0, 20), tag_of);
  std::cout << std::ranges::count(weights, 0) << " of " << weights.size() << " particles removed\n";
}
