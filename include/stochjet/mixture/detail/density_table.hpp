#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stochjet/random/stream_key.hpp>
#include <stochjet/simd/memory.hpp>
#include <vector>

namespace stochjet::detail {

/// All that the iterations need of an event: each free observation's density in each component, and
/// the counts of the labelled ones. Observations lie in blocks of `widest`, filled up with zeros,
/// and a block holds one component after another.
class density_table {
 public:
  explicit density_table(std::size_t components) : known_(components) {}

  void add(std::span<const float> densities) {
    if (size_ % widest == 0) values_.resize(values_.size() + components() * widest);
    for (std::size_t k = 0; k < components(); ++k) values_[place(size_, k)] = densities[k];
    ++size_;
  }

  void add_labelled(std::size_t component) { ++known_[component]; }

  std::size_t components() const { return known_.size(); }
  std::size_t size() const { return size_; }
  std::span<const double> known() const { return known_; }
  std::span<const float> values() const { return values_; }

  std::size_t place(std::size_t i, std::size_t k) const {
    return (i / widest * components() + k) * widest + i % widest;
  }

  std::uint64_t hash() const {
    std::uint64_t sum = 0;
    std::uint64_t position = 0;
    for (const float x : values_) sum += mix(++position << 32 | std::bit_cast<std::uint32_t>(x));
    for (const double x : known_) sum = mix(sum ^ std::bit_cast<std::uint64_t>(x));
    return sum;
  }

 private:
  std::vector<double> known_;
  std::vector<float> values_;
  std::size_t size_ = 0;
};

}  // namespace stochjet::detail
