#pragma once

#include <stochjet/cluster/detail/neighbours.hpp>
#include <stochjet/cluster/detail/pseudojets.hpp>
#include <stochjet/simd/math.hpp>

namespace stochjet::detail {

/// Distances within this factor of the smallest are tied, so that rounding does not pick the pair.
inline constexpr double tie_factor = 1 + 1e-10;

/// The closest pair. Of tied pairs, it is the one with the hardest pseudojet, and then the one with
/// the hardest partner.
template <distance_policy Distance>
row_pair<one_double> closest_pair(const pseudojets<one_double, Distance>& all,
                                  neighbours<one_double, Distance>& rows) {
  const double limit = rows.closest_distance()[0] * tie_factor;
  const auto jets = all.read();
  const auto nearest = [&rows](int k) {
    return rows.rows()[k][neighbours<one_double, Distance>::nearest][0];
  };
  const auto harder = [&jets](int k, int than) {
    return than < 0 || jets[k].pt()[0] > jets[than].pt()[0] * tie_factor;
  };

  int first = -1;
  for (int k = 0; k < all.size(); ++k) {
    if (abs(nearest(k)) > limit) continue;
    if (nearest(k) < 0) rows.refresh(k, true);
    if (nearest(k) <= limit && harder(k, first)) first = k;
  }

  const particle<one_double> anchor = jets[first];
  int second = -1;
  int closest = -1;
  double smallest = infinity;
  for (int k = 0; k < all.size(); ++k) {
    if (k == first) continue;
    const double d = jets.distance(k, anchor)[0];
    if (d <= limit && harder(k, second)) second = k;
    if (d <= smallest) closest = k;
    smallest = min(smallest, d);
  }
  // A policy that rounds d(a, b) above d(b, a) can leave nothing within the limit.
  return {first, second < 0 ? closest : second};
}

}  // namespace stochjet::detail
