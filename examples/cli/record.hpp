#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include "particle.hpp"

namespace stochjet::cli {

/// A jet or an event.
struct record {
  event particles;
  std::size_t first_line = 0;
  std::string problem;  ///< The first line that could not be read, and why; empty if there is none.
  std::optional<std::size_t> in_event;  ///< For a jet that was found in an event, its number.

  /// A message on `problem` if there is one, and else on `cause`, that names this jet or event.
  std::string place_of(const char* noun, std::size_t number, const std::string& cause) const;
};

/// What a file must hold. Each after `events` adds to the one before.
enum class content {
  jets,
  events,
  species,  ///< pdgid and charge.
  vertices,
};

/// The last line of whatever a failed run has written.
inline constexpr std::string_view incomplete_marker =
    "# incomplete: the stochjet run that wrote this failed";

}  // namespace stochjet::cli
