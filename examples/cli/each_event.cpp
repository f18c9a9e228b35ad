#include "each_event.hpp"
#include <iostream>
#include <stochjet/error.hpp>
#include "output.hpp"
#include "progress.hpp"

namespace stochjet::cli {

int each_event(const std::string& path, content wanted, const std::string& header,
               const std::function<std::string(std::size_t, const event&)>& text_of,
               const std::string& refused) {
  record_reader reader(path, wanted);
  const progress meter(path, "events");
  std::size_t events = 0;
  std::size_t bad = 0;
  for (;; ++events) {
    meter.show(events, reader.bytes_read());
    const auto next = reader.next();
    meter.clear();
    if (!next) break;
    if (events == 0) print(header);
    try {
      if (!next->problem.empty()) throw input_error(next->problem);
      print(text_of(events, next->particles));
    } catch (const error& cause) {
      std::cerr << "stochjet: " << path << ": " << next->place_of("event", events, cause.what())
                << '\n';
      print(refused);
      ++bad;
    }
  }
  if (events == 0) throw input_error(path + ": no events");
  if (bad > 0) std::cerr << "stochjet: " << bad << " of " << events << " events were refused\n";
  return bad == 0 ? 0 : 1;
}

}  // namespace stochjet::cli
