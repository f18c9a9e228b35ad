#include <iostream>
#include <sstream>
#include <stochjet/mixture/sampler.hpp>
#include <utility>
#include "commands.hpp"
#include "each_event.hpp"
#include "templates.hpp"

namespace stochjet::cli {
namespace {

constexpr std::size_t signal = 1;

template <class Update>
int run_with(const Update& update, const mixture_settings& settings) {
  const std::vector<event> soft = read_events(settings.background, content::events);
  const std::vector<event> hard = read_events(settings.signal, content::events);
  const mixture_sampler sampler(make_templates(soft, hard), update);
  const auto calibration = calibrate(sampler.components(), soft, hard);

  bool warned = false;
  const auto text_of = [&](std::size_t number, const event& particles) {
    check_momenta(particles);
    const mixture_fit fit = sampler.fit(particles, settings.options, eta_and_log_pt);
    if (2 * fit.unexplained() > fit.size()) {
      throw input_error(detail::message(fit.unexplained(), " of ", fit.size(),
                                        " particles lie outside the control samples' eta and pT; "
                                        "are all files in one unit?"));
    }
    std::ostringstream row;
    row << number << ',' << fit.fraction(signal) << ',';
    if (calibration.suffices_for(fit)) {
      row << calibration.errors(fit, {.seed = settings.options.seed})[signal];
    } else if (!std::exchange(warned, true)) {
      std::cerr << "stochjet: event " << number
                << ": signal_fraction_error is left empty where a control sample is not five times "
                   "its part of the event\n";
    }
    row << ',' << fit.size() << ',' << fit.unexplained() << ',' << fit.spread(signal) << ','
        << fit.effective_sample_size(signal) << ',' << fit.r_hat(signal) << ',' << fit.converged()
        << '\n';
    return row.str();
  };
  return each_event(
      settings.file, content::events,
      "event,signal_fraction,signal_fraction_error,particles,unexplained,chain_spread,"
      "effective_samples,r_hat,converged\n",
      text_of);
}

}  // namespace

int run(const mixture_settings& settings) {
  if (settings.update == "share") return run_with(share_update{}, settings);
  if (settings.update == "em") return run_with(em_update{}, settings);
  return run_with(dirichlet_update{}, settings);
}

}  // namespace stochjet::cli
