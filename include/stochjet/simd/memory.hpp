#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <span>
#include <stochjet/simd/config.hpp>
#include <stochjet/simd/lanes.hpp>
#include <type_traits>
#include <utility>

// Lanes over plain arrays, with one element in each lane.

namespace stochjet::detail {

inline constexpr std::size_t widest = 16;

/// Room for `size` elements that are read a whole register at a time.
constexpr std::size_t padded(std::size_t size) { return (size + widest - 1) / widest * widest; }

template <int Width, arithmetic T>
STOCHJET_INLINE lanes<T, Width> load(const T* from) {
  lanes<T, Width> result;
  std::memcpy(&result.raw, from, sizeof(T) * Width);
  return result;
}

template <arithmetic T, int Width>
STOCHJET_INLINE void store(T* to, const lanes<T, Width>& values) {
  std::memcpy(to, &values.raw, sizeof(T) * Width);
}

template <arithmetic T, int... Lane>
STOCHJET_INLINE auto load_each(const T* from, const std::uint32_t* at,
                               std::integer_sequence<int, Lane...> /*lanes*/) {
  lanes<T, sizeof...(Lane)> result;
  result.raw = decltype(result.raw){from[at[Lane]]...};
  return result;
}

/// `from[at[lane]]` in each lane.
template <int Width, arithmetic T>
STOCHJET_INLINE lanes<T, Width> load_each(const T* from, const std::uint32_t* at) {
  return load_each(from, at, std::make_integer_sequence<int, Width>{});
}

/// Writes `first + lane` from `out` on for each lane where the condition holds, and returns the
/// end. It may write up to `Width` elements.
template <int Width>
STOCHJET_INLINE std::uint32_t* append_if(const lane_mask<Width>& condition, std::uint32_t first,
                                         std::uint32_t* out) {
  return instructions<Width>::append_if(condition.raw, first, out);
}

template <int Width>
STOCHJET_INLINE std::size_t total(const lanes<std::int32_t, Width>& counts) {
  std::int32_t sum = 0;
  for (int lane = 0; lane < Width; ++lane) sum += counts[lane];
  return static_cast<std::size_t>(sum);
}

/// Uninitialised arrays that are freed together. They come from one block, which the allocator
/// keeps for the next call; it would return many small ones to the system, and fault them in again.
class scratch {
 public:
  explicit scratch(std::size_t bytes) : memory_(bytes, std::pmr::new_delete_resource()) {}

  template <class T>
    requires std::is_trivial_v<T>
  STOCHJET_OUTLINE std::span<T> take(std::size_t size) {
    return {static_cast<T*>(memory_.allocate(size * sizeof(T), widest * sizeof(float))), size};
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace stochjet::detail
