#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/four_momentum.hpp>
#include <tuple>
#include <utility>
#include <vector>

// Projections for four numbers that do not say what they are: an array, an Eigen vector, or the
// tuple that a zip of columns yields. Each can also be called with the four numbers.

namespace stochjet {
namespace detail {

template <class Row>
concept indexed_row = requires(const Row& row) {
  { row[0] } -> std::convertible_to<double>;
};

template <class Row>
concept tuple_row = !indexed_row<Row> && requires(const Row& row) {
  { std::get<3>(row) } -> std::convertible_to<double>;
};

template <class Column>
concept column = indexed_row<Column> && requires(const Column& values) {
  { values.size() } -> std::integral;
};

struct column_order {
  four_momentum (*build)(double, double, double, double);

  four_momentum operator()(double a, double b, double c, double d) const {
    return build(a, b, c, d);
  }

  four_momentum operator()(const indexed_row auto& row) const {
    return build(row[0], row[1], row[2], row[3]);
  }

  four_momentum operator()(const tuple_row auto& row) const {
    return build(std::get<0>(row), std::get<1>(row), std::get<2>(row), std::get<3>(row));
  }

  /// The particles in four columns, such as ROOT's `RVec<float>`.
  std::vector<four_momentum> columns(const column auto& a, const column auto& b,
                                     const column auto& c, const column auto& d) const {
    const auto size = static_cast<std::size_t>(a.size());
    if (std::cmp_not_equal(size, b.size()) || std::cmp_not_equal(size, c.size()) ||
        std::cmp_not_equal(size, d.size())) {
      throw input_error(message("the columns have ", size, ", ", b.size(), ", ", c.size(), " and ",
                                d.size(), " entries"));
    }
    std::vector<four_momentum> momenta;
    momenta.reserve(size);
    try {
      for (decltype(a.size()) i = 0; i < a.size(); ++i) {
        momenta.push_back(build(a[i], b[i], c[i], d[i]));
      }
    } catch (const input_error& problem) {
      throw input_error(message("particle ", momenta.size(), ": ", problem.what()));
    }
    return momenta;
  }
};

}  // namespace detail

inline constexpr detail::column_order from_px_py_pz_e{
    [](double px, double py, double pz, double e) { return four_momentum{px, py, pz, e}; }};

inline constexpr detail::column_order from_e_px_py_pz{
    [](double e, double px, double py, double pz) { return four_momentum{px, py, pz, e}; }};

/// A negative mass stands for −√(−m²), as in ROOT, and so meets the same checks as E < |p|.
inline constexpr detail::column_order from_pt_eta_phi_m{
    [](double pt, double eta, double phi, double m) {
      if (pt < 0) throw input_error(detail::message("pT = ", pt, " is negative"));
      four_momentum p{pt * std::cos(phi), pt * std::sin(phi), pt == 0 ? 0 : pt * std::sinh(eta), 0};
      const double e2 = p.pt2() + p.pz * p.pz + m * std::abs(m);
      p.e = e2 < 0 ? 0 : std::sqrt(e2);
      return p;
    }};

}  // namespace stochjet
