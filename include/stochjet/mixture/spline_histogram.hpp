#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <stochjet/error.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace stochjet {

/// A histogram of Boost.Histogram with continuous axes. Include that library yourself.
template <class Histogram>
concept boost_histogram = requires(const Histogram h) {
  h.rank();
  { h.axis(0U).value(0) } -> std::convertible_to<double>;
};

namespace detail {

/// One axis of a cubic B-spline with a knot at the centre of each bin. It is uniform in the bin
/// number, and has two more coefficients past each end, which continue it in a straight line.
struct spline_axis {
  std::vector<double> edges;

  /// The four coefficients that reach a point, and their weights.
  struct stencil {
    std::size_t first = 0;
    std::array<double, 4> weights{};
  };

  struct quadrature_point {
    std::size_t bin;
    stencil at;
    double weight;
  };

  std::size_t bins() const { return edges.size() - 1; }
  double width(std::size_t bin) const { return edges[bin + 1] - edges[bin]; }

  /// `share` is how far through the bin the point lies.
  static stencil at(std::size_t bin, double share) {
    const int upper_half = int{share >= 0.5};
    const double t = share + 0.5 - upper_half;
    const double s = 1 - t;
    return {bin + static_cast<std::size_t>(upper_half),
            {s * s * s * (1. / 6), 2. / 3 - t * t * (1 - t / 2), 2. / 3 - s * s * (1 - s / 2),
             t * t * t * (1. / 6)}};
  }

  stencil at(double x) const {
    // With equal bins the first guess is right.
    const double guess =
        (x - edges.front()) / (edges.back() - edges.front()) * static_cast<double>(bins());
    std::size_t bin = std::min(static_cast<std::size_t>(guess), bins() - 1);
    if (x < edges[bin] || x > edges[bin + 1]) {
      bin = static_cast<std::size_t>(std::ranges::upper_bound(edges, x) - edges.begin()) - 1;
    }
    return at(bin, (x - edges[bin]) / width(bin));
  }

  /// Turns the values at the knots, in c(2) … c(bins + 1), into a natural spline's coefficients.
  template <class Coefficient>
  void interpolate(const Coefficient& c) const {
    const std::size_t last = bins() + 1;
    // Thomas's algorithm for c(i − 1) + 4 c(i) + c(i + 1) = 6 y(i), with the two ends fixed.
    std::vector<double> upper(last + 1);
    for (std::size_t i = 3; i < last; ++i) {
      upper[i] = 1 / (4 - upper[i - 1]);
      c(i) = (6 * c(i) - c(i - 1)) * upper[i];
    }
    for (std::size_t i = last - 1; i > 2; --i) c(i) -= upper[i] * c(i + 1);
    const double low_slope = bins() > 1 ? c(3) - c(2) : 0;
    const double high_slope = bins() > 1 ? c(last) - c(last - 1) : 0;
    for (std::size_t i = 1; i <= 2; ++i) {
      c(2 - i) = c(2 - i + 1) - low_slope;
      c(last + i) = c(last + i - 1) + high_slope;
    }
  }

  /// Nodes and weights that integrate the square of the spline exactly: four of Gauss and Legendre
  /// on each half of a bin.
  std::vector<quadrature_point> quadrature() const {
    std::vector<quadrature_point> nodes;
    for (std::size_t bin = 0; bin < bins(); ++bin) {
      for (const double sign : {-1, 1}) {
        const double offset = std::sqrt(3. / 7 + sign * 2 / 7 * std::sqrt(6. / 5)) / 4;
        const double weight = (18 - sign * std::sqrt(30.)) / 36 * width(bin) / 4;
        for (const double share : {0.25 - offset, 0.25 + offset, 0.75 - offset, 0.75 + offset}) {
          nodes.push_back({bin, at(bin, share), weight});
        }
      }
    }
    return nodes;
  }
};

}  // namespace detail

/// The paper's template: a histogram that is regularised by spline interpolation. The density is
/// the square of a cubic spline, so it is never negative. It
/// integrates to 1 over the axes, and is 0 outside them.
template <std::size_t Dimensions>
  requires(Dimensions == 1 || Dimensions == 2)
class spline_histogram {
 public:
  /// A bin whose weights sum to less than 0 counts as empty. Throws `input_error` if all are empty.
  explicit spline_histogram(const boost_histogram auto& histogram) {
    if (histogram.rank() != Dimensions) {
      throw option_error(
          detail::message("the histogram has ", histogram.rank(), " axes, not ", Dimensions));
    }
    for (unsigned d = 0; d < Dimensions; ++d) read_edges(histogram.axis(d), axes_[d].edges);
    const std::vector<double> contents = read_contents(histogram);

    // A bin holds the mean of the density, not its value at the centre. Left at that, the template
    // would be too wide and bias the fractions, so the knots move until each bin has its content.
    std::vector<double> gains(contents.size(), 1);
    std::vector<double> integrals;
    for (int round = 0; round < 6; ++round) {
      for (std::size_t bin = 0; bin < integrals.size(); ++bin) {
        if (contents[bin] > 0)
          gains[bin] = std::clamp(gains[bin] * contents[bin] / integrals[bin], 0.25, 4.0);
      }
      interpolate(contents, gains);
      integrals = bin_integrals();
    }
    const double scale = 1 / std::sqrt(std::accumulate(integrals.begin(), integrals.end(), 0.0));
    for (double& c : coefficients_) c *= scale;
  }

  double operator()(double x) const
    requires(Dimensions == 1)
  {
    return inside(axes_[0], x) ? square(axes_[0].at(x)) : 0;
  }

  /// Takes a pair, a tuple or an array.
  template <class Point>
    requires(Dimensions == 2 && std::tuple_size<Point>::value == 2)
  double operator()(const Point& point) const {
    const auto& [x, y] = point;
    const bool x_inside = inside(axes_[0], x);
    return inside(axes_[1], y) && x_inside ? square(axes_[0].at(x), axes_[1].at(y)) : 0;
  }

 private:
  using stencil = detail::spline_axis::stencil;

  static bool inside(const detail::spline_axis& axis, double x) {
    if (std::isnan(x)) throw input_error("a coordinate is NaN");
    return x >= axis.edges.front() && x <= axis.edges.back();
  }

  static void read_edges(const auto& axis, std::vector<double>& edges) {
    for (int i = 0; i <= axis.size(); ++i) {
      const double edge = axis.value(i);
      if (!std::isfinite(edge) || (i > 0 && edge <= edges.back())) {
        throw option_error("the edges of a histogram's bins must be finite and ascending");
      }
      edges.push_back(edge);
    }
  }

  /// Row by row, as shares of the largest.
  std::vector<double> read_contents(const auto& histogram) const {
    std::vector<double> contents;
    for (int i = 0; std::cmp_less(i, axes_[0].bins()); ++i) {
      if constexpr (Dimensions == 1) {
        contents.push_back(static_cast<double>(histogram.at(i)));
      } else {
        for (int j = 0; std::cmp_less(j, across()); ++j)
          contents.push_back(static_cast<double>(histogram.at(i, j)));
      }
    }
    if (!std::ranges::all_of(contents, [](double x) { return std::isfinite(x); })) {
      throw input_error("a bin's content is not finite");
    }
    const double largest = std::ranges::max(contents);
    if (largest <= 0)
      throw input_error("the sample is empty, or lies outside the histogram's axes");
    for (double& x : contents) x = x > 1e-100 * largest ? x / largest : 0;
    return contents;
  }

  void interpolate(const std::vector<double>& contents, const std::vector<double>& gains) {
    coefficients_.assign((axes_[0].bins() + 4) * columns(), 0);
    for (std::size_t bin = 0; bin < contents.size(); ++bin) {
      const std::size_t i = bin / across();
      const std::size_t j = bin % across();
      const double size = axes_[0].width(i) * (Dimensions == 1 ? 1 : axes_.back().width(j));
      coefficient(i + 2, Dimensions == 1 ? 0 : j + 2) =
          std::sqrt(gains[bin] * contents[bin] / size);
    }
    for (std::size_t j = 0; j < columns(); ++j) {
      axes_[0].interpolate([&](std::size_t i) -> double& { return coefficient(i, j); });
    }
    for (std::size_t i = 0; Dimensions == 2 && i < axes_[0].bins() + 4; ++i) {
      axes_.back().interpolate([&](std::size_t j) -> double& { return coefficient(i, j); });
    }
  }

  std::size_t across() const { return Dimensions == 1 ? 1 : axes_.back().bins(); }
  std::size_t columns() const { return Dimensions == 1 ? 1 : across() + 4; }
  double& coefficient(std::size_t i, std::size_t j) { return coefficients_[i * columns() + j]; }

  double square(const stencil& x, const stencil& y = {0, {1}}) const {
    double sum = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const double* const row = &coefficients_[(x.first + i) * columns() + y.first];
      double along = 0;
      for (std::size_t j = 0; j < (Dimensions == 1 ? 1 : 4); ++j) along += y.weights[j] * row[j];
      sum += x.weights[i] * along;
    }
    return sum * sum;
  }

  std::vector<double> bin_integrals() const {
    using quadrature_point = detail::spline_axis::quadrature_point;
    const auto ys =
        Dimensions == 1 ? std::vector{quadrature_point{0, {0, {1}}, 1}} : axes_.back().quadrature();
    std::vector<double> sums(axes_[0].bins() * across());
    for (const quadrature_point& x : axes_[0].quadrature()) {
      for (const quadrature_point& y : ys)
        sums[x.bin * across() + y.bin] += square(x.at, y.at) * x.weight * y.weight;
    }
    return sums;
  }

  std::array<detail::spline_axis, Dimensions> axes_;
  std::vector<double> coefficients_;
};

}  // namespace stochjet
