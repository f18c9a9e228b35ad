#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include "record_reader.hpp"

namespace stochjet::cli {

/// Streams a file through `text_of(number, event)`, and prints what that returns, after `header`.
/// An event that cannot be read, or for which it throws the library's error, gets a message, and
/// `refused` is printed in its place. Returns the exit status.
int each_event(const std::string& path, content wanted, const std::string& header,
               const std::function<std::string(std::size_t, const event&)>& text_of,
               const std::string& refused = {});

}  // namespace stochjet::cli
