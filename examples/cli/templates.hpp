#pragma once

#include <array>
#include <span>
#include <stochjet/mixture/calibration.hpp>
#include <stochjet/mixture/spline_histogram.hpp>
#include <tuple>
#include "particle.hpp"

namespace stochjet::cli {

/// (η, ln pT). With no pT, ln pT is −∞, which is outside any template.
std::array<double, 2> eta_and_log_pt(const four_momentum& p);

/// Background, and then signal.
using template_pair = std::tuple<spline_histogram<2>, spline_histogram<2>>;

/// 20 × 20 bins that span the two control samples, but for their outermost 0.01% on each side.
/// Throws `input_error` if a sample has nothing to build a template from.
template_pair make_templates(std::span<const event> background, std::span<const event> signal);

fraction_calibration<template_pair> calibrate(const template_pair& templates,
                                              std::span<const event> background,
                                              std::span<const event> signal);

}  // namespace stochjet::cli
