#include <Math/Vector4D.h>
#include <TLorentzVector.h>
#include <ROOT/RVec.hxx>
#include "../../examples/root/analysis.hpp"
#include "support/same_jet.hpp"

namespace math = ROOT::Math;

TEST_CASE("TLorentzVector") { test::check_cartesian<TLorentzVector>(); }

TEST_CASE_TEMPLATE("ROOT::Math vectors", Vector, math::PxPyPzEVector, math::PxPyPzMVector,
                   math::PtEtaPhiEVector, math::PtEtaPhiMVector) {
  test::check_type(
      [](const auto& p) { return Vector(math::PxPyPzEVector(p.px, p.py, p.pz, p.e)); });
}

TEST_CASE("RVec columns") {
  test::check_float_columns<ROOT::RVecF>();
  CHECK(analysis::volatility({}, {}, {}, {}, 1, 2) == 0);
}
