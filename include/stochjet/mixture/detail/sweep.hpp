#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/mixture/detail/density_table.hpp>
#include <stochjet/mixture/options.hpp>
#include <stochjet/random/lane_streams.hpp>
#include <stochjet/simd/math.hpp>
#include <stochjet/simd/memory.hpp>
#include <utility>
#include <vector>

// Passes over all observations. Place i of a block has its own random stream and its own partial
// sums at every width, so that no result depends on the width.

namespace stochjet::detail {

/// `Extent` is the number of components, if that is known when compiling.
template <int Width, std::size_t Extent>
class sweeper {
 public:
  explicit sweeper(const density_table& table) : table_(table) {}

  /// Step 2.1 of the paper: gives each observation to component k with probability ∝ α_k φ_k(x),
  /// and counts them.
  template <class Streams>
  STOCHJET_HOST_LAYER void allocate(std::span<const double> fractions, Streams& streams,
                                    std::span<double> counts) {
    set_fractions(fractions.data());
    const std::size_t last = components() - 1;
    std::array<typename real::index, capacity> up_to;
    for (std::size_t part = 0; part < widest / Width; ++part) {
      // A local copy stays in registers.
      auto stream = std::move(streams[part]);
      for (std::size_t at = part * Width, end = table_.values().size(); at < end; at += stride()) {
        // Odd, so that it is never 0 and never draws a component of no weight.
        const real bits = convert<float>(stream.draw(true) | 1);
        const real threshold = bits * (total_at(at) * (1. / (1 << random_bits)));
        real sum = term(at, 0);
        up_to[0] = count_if(threshold < sum, up_to[0]);
        for (std::size_t k = 1; k < last; ++k) {
          sum += term(at, k);
          up_to[k] = count_if(threshold < sum, up_to[k]);
        }
      }
      streams[part] = std::move(stream);
    }
    std::size_t before = 0;
    for (std::size_t k = 0; k <= last; ++k) {
      const std::size_t through = k < last ? total(up_to[k]) : table_.size();
      counts[k] = table_.known()[k] + static_cast<double>(through - before);
      before = through;
    }
  }

  /// The counts that `allocate` gives on average.
  STOCHJET_HOST_LAYER void expect(std::span<const double> fractions, std::span<double> counts) {
    set_fractions(fractions.data());
    std::ranges::copy(table_.known(), counts.begin());
    const std::size_t size = table_.values().size();
    for (std::size_t first = 0; first < size; first += float_terms * stride()) {
      const std::size_t end = std::min(size, first + float_terms * stride());
      for (std::size_t part = 0; part < widest; part += Width) {
        std::array<real, capacity> sums;
        for (std::size_t at = first + part; at < end; at += stride()) add_memberships(at, sums);
        for (std::size_t k = 0; k < components(); ++k) store(&partial_[k * widest + part], sums[k]);
      }
      for (std::size_t i = 0; i < stride(); ++i) counts[i / widest] += partial_[i];
    }
  }

  /// Each observation's membership probabilities at its `place`, averaged over every eighth row of
  /// `trace`. This has the mean of counting the allocations of every iteration, and less noise.
  STOCHJET_HOST_LAYER std::vector<double> memberships(std::span<const double> trace) {
    const std::size_t size = table_.values().size();
    std::vector<double> means(size);
    std::vector<float> recent(size);
    const std::size_t rows = (trace.size() / components() + thinning - 1) / thinning;
    for (std::size_t row = 0; row < rows; ++row) {
      set_fractions(&trace[row * thinning * components()]);
      for (std::size_t block = 0; block < size; block += stride()) {
        for (std::size_t at = block; at < block + widest; at += Width) {
          const real scale = inverse_total_at(at);
          for (std::size_t k = 0; k < components(); ++k) {
            float* const sum = &recent[at + k * widest];
            store(sum, load<Width>(sum) + term(at, k) * scale);
          }
        }
      }
      if ((row + 1) % float_terms == 0 || row + 1 == rows) flush(recent, means, rows);
    }
    return means;
  }

 private:
  using real = floats<Width>;
  static constexpr std::size_t capacity = std::min(Extent, max_components);
  static constexpr std::size_t thinning = 8;
  /// How many terms are summed in float before they go to a double.
  static constexpr std::size_t float_terms = 128;
  /// No fraction counts as less, so that an observation which one component alone explains has one.
  static constexpr double least_fraction = 1e-25;

  STOCHJET_HOST_INLINE std::size_t components() const {
    return Extent == std::dynamic_extent ? table_.components() : Extent;
  }

  STOCHJET_HOST_INLINE std::size_t stride() const { return components() * widest; }

  STOCHJET_HOST_LAYER void set_fractions(const double* fractions) {
    for (std::size_t k = 0; k < components(); ++k) {
      fractions_[k] = std::max(fractions[k], least_fraction);
    }
  }

  STOCHJET_HOST_INLINE real term(std::size_t at, std::size_t k) const {
    return fractions_[k] * load<Width>(values_ + at + k * widest);
  }

  STOCHJET_HOST_INLINE real total_at(std::size_t at) const {
    real sum = term(at, 0);
    for (std::size_t k = 1; k < components(); ++k) sum += term(at, k);
    return sum;
  }

  STOCHJET_HOST_INLINE real inverse_total_at(std::size_t at) const {
    return 1 / max(total_at(at), least_fraction / 2);
  }

  STOCHJET_HOST_INLINE void add_memberships(std::size_t at,
                                            std::array<real, capacity>& sums) const {
    const real scale = inverse_total_at(at);
    for (std::size_t k = 0; k < components(); ++k) sums[k] += term(at, k) * scale;
  }

  static void flush(std::vector<float>& recent, std::vector<double>& means, std::size_t rows) {
    const double share = 1 / static_cast<double>(rows);
    for (std::size_t i = 0; i < recent.size(); ++i)
      means[i] += std::exchange(recent[i], 0.0F) * share;
  }

  const density_table& table_;
  const float* values_ = table_.values().data();
  std::array<real, capacity> fractions_;
  std::array<float, capacity * widest> partial_{};
};

}  // namespace stochjet::detail
