#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <stochjet/error.hpp>
#include <stochjet/pileup/design.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/memory.hpp>
#include <utility>
#include <vector>

namespace stochjet {

/// Hidden layers are computed this many units at a time, and are a multiple of it wide.
inline constexpr std::size_t layer_step = 8;
inline constexpr std::size_t max_layer_width = 128;
inline constexpr std::size_t max_layers = 8;

/// y_j = biases[j] + Σ_i x_i · weights[i · biases.size() + j]
struct network_layer {
  std::vector<float> biases;
  std::vector<float> weights;

  friend bool operator==(const network_layer&, const network_layer&) = default;
};

/// A perceptron with one output. Each input is first clamped to the range that training saw, and
/// max(0, y) follows every layer but the last.
struct network {
  std::vector<float> lowest;
  std::vector<float> highest;
  std::vector<network_layer> layers;

  template <int Width>
  STOCHJET_HOST_LAYER lanes<float, Width> operator()(std::span<const lanes<float, Width>> x) const {
    // Plain floats, since an array of lanes would be zeroed on every call.
    alignas(lanes<float, Width>) std::array<float, 2 * max_layer_width * Width>
        room;  // NOLINT(*-init*)
    float* in = room.data();
    float* out = in + max_layer_width * Width;
    std::size_t inputs = x.size();
    for (std::size_t i = 0; i < inputs; ++i) {
      detail::store(in + i * Width, min(max(x[i], lowest[i]), highest[i]));
    }
    for (std::size_t l = 0; l + 1 < layers.size(); ++l) {
      const std::size_t outputs = layers[l].biases.size();
      for (std::size_t j = 0; j < outputs; j += layer_step) {
        rectified<Width>(layers[l], j, in, inputs, out, std::make_index_sequence<layer_step>{});
      }
      std::swap(in, out);
      inputs = outputs;
    }
    lanes<float, Width> y = layers.back().biases[0];
    for (std::size_t i = 0; i < inputs; ++i) {
      y += detail::load<Width>(in + i * Width) * layers.back().weights[i];
    }
    return y;
  }

  /// Throws `option_error` unless it has this many inputs, layers that fit, and no way to overflow.
  void check(std::size_t inputs) const {
    if (lowest.size() != inputs || highest.size() != inputs) {
      throw option_error(detail::message("a network of ", lowest.size(), " inputs was given ",
                                         inputs, " features; train it again"));
    }
    detail::check_within("the number of layers", static_cast<double>(layers.size()), 1, max_layers);
    double bound = 1;
    for (std::size_t i = 0; i < inputs; ++i) {
      detail::check_within("an input's lowest value", lowest[i], -1e30, highest[i]);
      bound = std::max({bound, std::abs(double{lowest[i]}), std::abs(double{highest[i]})});
    }
    for (const network_layer& layer : layers) {
      const std::size_t outputs = layer.biases.size();
      if (&layer != &layers.back()) check_width(outputs);
      if (layer.weights.size() != inputs * outputs || (&layer == &layers.back() && outputs != 1)) {
        throw option_error("the layers of a network do not fit together");
      }
      double gain = 1;
      for (const float w : layer.biases) gain += std::abs(w);
      for (const float w : layer.weights) gain += std::abs(w);
      bound *= gain;
      inputs = outputs;
    }
    if (!(bound < 1e35)) throw option_error("a network's numbers are too large, or not finite");
  }

  static void check_width(std::size_t units) {
    if (units == 0 || units % layer_step != 0 || units > max_layer_width) {
      throw option_error(detail::message("a hidden layer of ", units,
                                         " units is not a multiple of ", layer_step, " up to ",
                                         max_layer_width));
    }
  }

  friend bool operator==(const network&, const network&) = default;

 private:
  template <int Width, std::size_t... J>
  static STOCHJET_HOST_LAYER void rectified(const network_layer& layer, std::size_t first,
                                            const float* in, std::size_t inputs, float* out,
                                            std::index_sequence<J...> /*units*/) {
    const std::size_t outputs = layer.biases.size();
    std::array<lanes<float, Width>, sizeof...(J)> y{layer.biases[first + J]...};
    const float* weight = &layer.weights[first];
    for (std::size_t i = 0; i < inputs; ++i, weight += i < inputs ? outputs : 0) {
      const auto x = detail::load<Width>(in + i * Width);
      ((y[J] += x * weight[J]), ...);
    }
    (detail::store(out + (first + J) * Width, max(y[J], 0)), ...);
  }
};

}  // namespace stochjet
