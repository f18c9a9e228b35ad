#include "templates.hpp"
#include <algorithm>
#include <boost/histogram/axis/regular.hpp>
#include <boost/histogram/make_histogram.hpp>
#include <cmath>
#include <vector>

namespace stochjet::cli {
namespace {

using points = std::vector<std::array<double, 2>>;

points points_of(std::span<const event> events, const char* name) {
  points all;
  for (const event& each : events) {
    for (const particle& p : each) {
      if (p.pt() > 0) all.push_back(eta_and_log_pt(p));
    }
  }
  if (all.empty()) throw input_error(detail::message("the ", name, " sample has no particles"));
  return all;
}

auto axis_over(const points& a, const points& b, std::size_t coordinate) {
  double low = detail::infinity;
  double high = -detail::infinity;
  for (const points* sample : {&a, &b}) {
    std::vector<double> values;
    for (const auto& point : *sample) values.push_back(point[coordinate]);
    const auto tail = std::ssize(values) / 10'000;
    std::ranges::nth_element(values, values.begin() + tail);
    low = std::min(low, values.begin()[tail]);
    std::ranges::nth_element(values, values.end() - 1 - tail);
    high = std::max(high, values.end()[-1 - tail]);
  }
  return boost::histogram::axis::regular<>(20, low - 0.001, high + 0.001);
}

}  // namespace

std::array<double, 2> eta_and_log_pt(const four_momentum& p) {
  const double pt = p.pt();
  return {pt > 0 ? std::asinh(p.pz / pt) : 0, std::log(pt)};
}

template_pair make_templates(std::span<const event> background, std::span<const event> signal) {
  const points soft = points_of(background, "background");
  const points hard = points_of(signal, "signal");
  const auto empty =
      boost::histogram::make_histogram(axis_over(soft, hard, 0), axis_over(soft, hard, 1));
  const auto filled = [&empty](const points& sample) {
    auto histogram = empty;
    for (const auto& [eta, log_pt] : sample) histogram(eta, log_pt);
    return spline_histogram<2>(histogram);
  };
  return {filled(soft), filled(hard)};
}

fraction_calibration<template_pair> calibrate(const template_pair& templates,
                                              std::span<const event> background,
                                              std::span<const event> signal) {
  fraction_calibration calibration(templates);
  for (const event& each : background) calibration.add(0, each, eta_and_log_pt);
  for (const event& each : signal) calibration.add(1, each, eta_and_log_pt);
  return calibration;
}

}  // namespace stochjet::cli
