#include <stochjet/random/rng.hpp>
#include "commands.hpp"
#include "each_event.hpp"
#include "output.hpp"
#include "overlay.hpp"

namespace stochjet::cli {

int run(const overlay_settings& settings) {
  detail::check_within("tracker", settings.tracker_eta, 0.1, 10);
  const std::vector<event> soft = read_events(settings.soft, content::species);
  const auto text_of = [&](std::size_t number, const event& hard) {
    check_momenta(hard);
    xoshiro128pp engine = keyed_xoshiro{}({settings.seed, number});
    std::string text;
    for (const particle& p :
         overlay(hard, soft, settings.collisions, settings.tracker_eta, engine)) {
      append_row(text, p);
    }
    return text + "#END\n";
  };
  return each_event(settings.hard, content::species, "", text_of);
}

}  // namespace stochjet::cli
