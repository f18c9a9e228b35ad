#include <Eigen/Core>
#include <array>
#include <fastjet/PseudoJet.hh>
#include "support/same_jet.hpp"

namespace sj = stochjet;

TEST_CASE("PseudoJet") { test::check_cartesian<fastjet::PseudoJet>(); }

TEST_CASE("arrays and Eigen vectors, which need their order named") {
  static_assert(!sj::four_vector<std::array<double, 4>> && !sj::four_vector<Eigen::Vector4d>);
  test::check_cartesian<std::array<double, 4>>(sj::from_px_py_pz_e);
  test::check_cartesian<Eigen::Vector4d>(sj::from_px_py_pz_e);
  test::check_type([](const auto& p) { return Eigen::Vector4d(p.e, p.px, p.py, p.pz); }, 1e-9,
                   sj::from_e_px_py_pz);
}

TEST_CASE("the columns of an Eigen matrix") {
  Eigen::MatrixX4d rows(12, 4);
  Eigen::Index i = 0;
  for (const auto& p : test::typed_jet()) rows.row(i++) << p.px, p.py, p.pz, p.e;
  test::check_same_trees(
      sj::from_px_py_pz_e.columns(rows.col(0), rows.col(1), rows.col(2), rows.col(3)));
}

TEST_CASE("float columns of pT, η, φ and m") { test::check_float_columns<std::vector<float>>(); }
