#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <ranges>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/momentum_of.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <string>
#include <vector>

namespace stochjet::detail {

/// Jets or events, for messages and limits.
struct input_kind {
  const char* whole;
  const char* parts;
  std::size_t most_parts;
};

/// Stops at the limit, so that an endless range is refused too.
template <class Range, class Projection>
std::vector<four_momentum> read_jet(Range&& range, Projection& projection, const input_kind& kind) {
  std::vector<four_momentum> momenta;
  if constexpr (std::ranges::sized_range<Range>) {
    momenta.reserve(std::min(static_cast<std::size_t>(std::ranges::size(range)), kind.most_parts));
  }
  for (auto&& element : range) {
    if (momenta.size() == kind.most_parts) {
      throw input_error(message("more than the limit of ", kind.most_parts, " ", kind.parts));
    }
    try {
      momenta.push_back(momentum_of(std::invoke(projection, element)));
    } catch (const input_error& problem) {
      refuse_particle(momenta.size(), problem.what());
    }
  }
  return momenta;
}

/// The exception being handled, with the jet or event named in it if it is the library's own.
inline std::exception_ptr naming(const input_kind& kind, std::uint64_t number) {
  try {
    throw;
  } catch (const input_error& problem) {
    return std::make_exception_ptr(input_error(located(kind.whole, number, problem.what())));
  } catch (const policy_error& problem) {
    return std::make_exception_ptr(policy_error(located(kind.whole, number, problem.what())));
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace stochjet::detail
