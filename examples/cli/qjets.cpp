#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include "batches.hpp"
#include "commands.hpp"
#include "find_jets.hpp"
#include "kernels.hpp"
#include "qjets_report.hpp"

#ifdef STOCHJET_CUDA
#include <stochjet/interop/cuda.hpp>
#endif

namespace stochjet::cli {
namespace {

/// `batch::sample`, with a clusterer and an executor.
using sampler = std::function<void(const batch&, const sample_options&,
                                   const std::function<void(std::size_t, const ensemble&)>&)>;

/// A batch holds work for as many `cores`.
int run_sampler(const qjets_settings& settings, std::size_t cores, const sampler& sample) {
  sample_options options = settings.options;
  options.trees = settings.trees.value_or(options.until ? 100'000 : options.trees);
  options.observables = observables_named(settings.observables);
  record_reader reader = open_jets(settings.file, settings.finding, threads{settings.threads});
  qjets_report report(settings, reader.finds_jets());
  const int status = each_batch(reader, {options.trees, cores}, [&](const batch& jets) {
    sample(jets, options, [&](std::size_t number, const ensemble& trees) {
      report.add(number, jets[number], trees);
    });
    report.flush();
  });
  if (status == 0) report.finish();
  return status;
}

template <class Clusterer>
int run_with(const Clusterer& qjets, const qjets_settings& settings) {
  const auto run_on = [&](const auto& workers, std::size_t cores) {
    return run_sampler(settings, cores,
                       [&](const batch& jets, const auto& options, const auto& use) {
                         jets.sample(qjets, options, workers, use);
                       });
  };
  const threads workers{settings.threads};
  if (settings.device == "cpu") return run_on(workers, workers.concurrency());
#ifdef STOCHJET_CUDA
  cuda_device gpu{.host = workers};
  gpu.memory = gpu.memory_budget();
  return run_on(gpu, 128);
#else
  throw option_error("--device cuda needs a build with -DSTOCHJET_CUDA=ON");
#endif
}

/// A parameter that the groomer does not have is a mistake, not something to pass over.
void check_parameters(const qjets_settings& settings) {
  const auto check = [&](const std::optional<double>& value, const char* option,
                         std::initializer_list<std::string_view> groomers) {
    if (!value || std::ranges::count(groomers, settings.groomer) > 0) return;
    throw option_error(detail::message(option, " does not apply to --groomer ", settings.groomer));
  };
  check(settings.z_cut, "--z-cut", {"prune", "softdrop", "mmdt"});
  check(settings.d_cut_factor, "--d-cut-factor", {"prune"});
  check(settings.beta, "--beta", {"softdrop"});
  check(settings.mu, "--mu", {"mmdt"});
  check(settings.radius, "--radius", {"softdrop", "trim"});
  check(settings.fraction, "--fraction", {"trim"});
}

template <class Distance>
int run_with_distance(const qjets_settings& settings) {
  const auto run_groomer = [&settings](const auto& groomer) {
    return run_with(clusterer{Distance{}, exponential_weight{settings.rigidity}, groomer},
                    settings);
  };
  // What the user leaves out keeps the library's default.
  const auto set = [](double& parameter, const std::optional<double>& given) {
    parameter = given.value_or(parameter);
  };
  if (settings.groomer == "none") return run_groomer(no_veto{});
  if (settings.groomer == "softdrop") {
    soft_drop groomer;
    set(groomer.z_cut, settings.z_cut);
    set(groomer.beta, settings.beta);
    set(groomer.radius, settings.radius);
    return run_groomer(groomer);
  }
  if (settings.groomer == "mmdt") {
    modified_mass_drop groomer;
    set(groomer.z_cut, settings.z_cut);
    set(groomer.mu, settings.mu);
    return run_groomer(groomer);
  }
  if (settings.groomer == "trim") {
    trimming groomer;
    set(groomer.radius, settings.radius);
    set(groomer.fraction, settings.fraction);
    return run_groomer(groomer);
  }
  pruning groomer;
  set(groomer.z_cut, settings.z_cut);
  set(groomer.d_cut_factor, settings.d_cut_factor);
  return run_groomer(groomer);
}

}  // namespace

int run(const qjets_settings& settings) {
  settings.mass.check();
  settings.options.until.check();
  check_parameters(settings);
  const bool by_kt =
      settings.distance.empty() ? settings.groomer == "trim" : settings.distance == "kt";
  return by_kt ? run_with_distance<kt>(settings) : run_with_distance<cambridge_aachen>(settings);
}

}  // namespace stochjet::cli
