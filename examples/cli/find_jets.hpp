#pragma once

#include <cstddef>
#include <string>
#include "commands.hpp"
#include "record_reader.hpp"

namespace stochjet::cli {

/// The jets in a table, or those that FastJet's anti-kT finds in events, hardest first.
record_reader open_jets(const std::string& path, const finding_settings& settings,
                        const threads& workers);

}  // namespace stochjet::cli
