#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <ranges>
#include <stochjet/cluster/options.hpp>
#include <stochjet/error.hpp>
#include <stochjet/kinematics/momentum_of.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <string>
#include <vector>

namespace stochjet::detail {

/// Stops at the limit, so that an endless range is refused too.
template <class Range, class Projection>
std::vector<four_momentum> read_jet(Range&& range, Projection& projection) {
  std::vector<four_momentum> momenta;
  if constexpr (std::ranges::sized_range<Range>) {
    momenta.reserve(std::min(static_cast<std::size_t>(std::ranges::size(range)), max_constituents));
  }
  for (auto&& element : range) {
    if (momenta.size() == max_constituents) {
      throw input_error(message("more than the limit of ", max_constituents, " constituents"));
    }
    try {
      momenta.push_back(momentum_of(std::invoke(projection, element)));
    } catch (const input_error& problem) {
      refuse_particle(momenta.size(), problem.what());
    }
  }
  return momenta;
}

inline std::string in_jet(std::uint64_t jet, const std::string& cause) {
  return message("jet ", jet, cause.starts_with("particle") ? ", " : ": ", cause);
}

/// The exception being handled, with the jet named in it if it is the library's own.
inline std::exception_ptr naming_jet(std::uint64_t jet) {
  try {
    throw;
  } catch (const input_error& problem) {
    return std::make_exception_ptr(input_error(in_jet(jet, problem.what())));
  } catch (const policy_error& problem) {
    return std::make_exception_ptr(policy_error(in_jet(jet, problem.what())));
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace stochjet::detail
