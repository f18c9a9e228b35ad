#pragma once

#include <concepts>
#include <stochjet/error.hpp>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>

namespace stochjet::detail {

template <class Real>
concept in_double = std::same_as<typename Real::value_type, double>;

[[noreturn]] STOCHJET_HOST_DEVICE STOCHJET_OUTLINE void raise_fault(const char* before,
                                                                    double value,
                                                                    const char* after) {
#ifdef __CUDA_ARCH__
  __trap();  // nvcc compiles the kernel in double for the GPU too, where it never runs.
#else
  throw policy_error(message(before, value, after));
#endif
}

/// The trees that met a value which the sampler cannot use. In float that may be overflow or
/// rounding, so the lane is marked, runs on to no purpose, and its tree is grown again in double
/// from the same random numbers. In double it is the policy's fault, and an error.
template <lane_type Real>
class faults {
 public:
  using mask = typename Real::mask;

  STOCHJET_LAYER void clear() { sound_ = true; }
  STOCHJET_LAYER const mask& sound() const { return sound_; }

  STOCHJET_LAYER void require(const mask& holds, [[maybe_unused]] const char* before,
                              [[maybe_unused]] const Real& value,
                              [[maybe_unused]] const char* after) {
    if constexpr (in_double<Real>) {
      if (!holds[0]) raise_fault(before, value[0], after);
    } else {
      sound_ = sound_ && holds;
    }
  }

  /// `smallest` is the least of some distances, and `total` a sum that is NaN if one of them is.
  STOCHJET_LAYER void check_distances(const mask& active, const Real& smallest, const Real& total) {
    require(!active || smallest > 0, "the distance is ", smallest, "; it must not be negative");
    require(!active || total >= 0, "the distance is ", total, "; it must be a number");
  }

  /// Squares of ratios to `scale` must stay in range.
  STOCHJET_LAYER void check_closest(const Real& d_min, double scale) {
    require(d_min < scale * (in_double<Real> ? 1e140 : 1e15), "the smallest distance has grown to ",
            d_min, ", which is out of range");
  }

 private:
  mask sound_ = true;
};

}  // namespace stochjet::detail
