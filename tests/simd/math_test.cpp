#include <doctest/doctest.h>
#include <array>
#include <cmath>
#include <stochjet/simd/dispatch.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/rough.hpp>
#include <vector>

namespace sj = stochjet;

namespace {

constexpr std::size_t functions = 8;
using values = std::array<float, functions>;

template <class Real>
STOCHJET_LAYER std::array<Real, functions> evaluate(const Real& x) {
  return {sj::exp(x),
          sj::expm1(x),
          sj::log(sj::abs(x)),
          sj::log1p(sj::abs(x)),
          sj::sin(x),
          sj::cos(x),
          sj::pow(sj::abs(x), 0.3),
          sj::select((x < 1 && x > -3) || !(x <= 9), sj::max(x, 0.5), sj::sqrt(sj::abs(x)))};
}

template <int Width>
struct job {
  sj::lanes<float, Width> x;
  std::array<sj::lanes<float, Width>, functions> y;

  STOCHJET_LAYER void run() { y = evaluate(x); }
};

template <int Width>
values at_width(float x) {
  job<Width> work{};
  work.x.set(Width - 1, x);
  sj::detail::target<Width>::run(work);
  values result{};
  for (std::size_t f = 0; f < functions; ++f) result[f] = work.y[f][Width - 1];
  return result;
}

std::vector<float> arguments() {
  std::vector<float> xs;
  for (int i = -700; i < 220; ++i) {
    const auto x = static_cast<float>(std::exp(0.02 * i));
    xs.insert(xs.end(), {x, -x});
  }
  return xs;
}

}  // namespace

TEST_CASE("functions of float lanes are as precise as float allows") {
  std::array<double, functions> worst{};
  for (const float x : arguments()) {
    const auto exact = evaluate<double>(x);
    const values ours = at_width<1>(x);
    for (std::size_t f = 0; f < functions; ++f) {
      const bool periodic = (f == 4 || f == 5) && std::abs(x) > 1;
      worst[f] = std::max(
          worst[f], std::abs(ours[f] - exact[f]) / (periodic ? 1 : std::abs(exact[f]) + 1e-30));
    }
  }
  for (const double error : worst) CHECK(error < 6e-7);
}

TEST_CASE("every width gives the same bits") {
  for (const float x : arguments()) {
    for (const int limit : {8, 16}) {
      sj::detail::with_widest(limit,
                              [x](auto width) { CHECK(at_width<width()>(x) == at_width<1>(x)); });
    }
#ifdef STOCHJET_VECTORS
    CHECK(at_width<4>(x) == at_width<1>(x));
#endif
  }
}

TEST_CASE_TEMPLATE("the rough functions stay on their side of the true ones", T, float, double) {
  using real = sj::lanes<T, 1>;
  for (int i = -2000; i < 2000; ++i) {
    const T t = static_cast<T>(0.0137 * i);
    const T x = std::exp2(t);
    const double above = sj::detail::exp2_above(real(t))[0] / x;
    const double below = sj::detail::inverse_sqrt_below(real(x))[0] * std::sqrt(x);
    const double short_by = t - sj::detail::log2_below(real(x))[0];
    CHECK((above >= 1 && above < 1.07 && below <= 1 && below > 0.93));
    CHECK((short_by > -2e-5 && short_by < 0.09));
  }
}

TEST_CASE("exp and log have their limits, and pass NaN on") {
  using real = sj::lanes<float, 1>;
  const double infinity = sj::detail::infinity;
  CHECK(sj::exp(real(-infinity))[0] == 0);
  CHECK(sj::exp(real(200))[0] == infinity);
  CHECK(sj::log(real(0))[0] == -infinity);
  CHECK(sj::log(real(infinity))[0] == infinity);
  CHECK(std::isnan(sj::log(real(-1))[0]));
  CHECK(std::isnan(sj::log(real(std::nan("")))[0]));
  CHECK(std::isnan(sj::exp(real(std::nan("")))[0]));
}
