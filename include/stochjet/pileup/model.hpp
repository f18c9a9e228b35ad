#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <stochjet/pileup/design.hpp>
#include <stochjet/pileup/network.hpp>
#include <stochjet/pileup/observation.hpp>
#include <string>

namespace stochjet {

/// The leading vertex's component PDF, as a multiple of the pileup's: e to the power of the
/// region's network.
struct learned_density {
  std::array<network, 2> networks;  ///< In the order of `region`.

  template <int Width>
  STOCHJET_HOST_LAYER lanes<float, Width> operator()(
      const basic_observation<lanes<float, Width>>& x) const {
    return exp(min(networks[detail::index_of(x.where)](x.features), 80));
  }

  double operator()(const pileup_observation& x) const {
    std::array<lanes<float, 1>, max_features> features;
    std::ranges::copy(x.features, features.begin());
    return (*this)(
        basic_observation<lanes<float, 1>>{x.where, {features.data(), x.features.size()}})[0];
  }

  void check(const pileup_design& design) const {
    for (const region where : detail::all_regions) {
      networks[detail::index_of(where)].check(design.features(where).size());
    }
  }

  friend bool operator==(const learned_density&, const learned_density&) = default;
};

/// The pileup's component PDF, as a multiple of itself.
struct unit_density {
  template <number Real>
  STOCHJET_HOST_INLINE Real operator()(const basic_observation<Real>& /*x*/) const {
    return 1;
  }
};

/// What training makes, and a file holds.
struct pileup_model {
  std::string name;  ///< Says where it comes from, in up to 200 characters on one line.
  pileup_design design;
  learned_density signal;

  /// Throws `option_error` if the parts do not fit together.
  void check() const {
    design.check();
    check_name(name);
    signal.check(design);
  }

  static void check_name(const std::string& text) {
    if (text.size() > 200 || std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
      throw option_error("a model's name is one line of up to 200 characters");
    }
  }

  friend bool operator==(const pileup_model&, const pileup_model&) = default;
};

}  // namespace stochjet
