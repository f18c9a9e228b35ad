#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <functional>
#include <numeric>
#include <plain_jets.hpp>
#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/cluster/detail/device_batch.hpp>
#include <stochjet/cluster/event_clusterer.hpp>
#include <stochjet/execution/threads.hpp>
#include <stochjet/kinematics/projections.hpp>
#include <string>
#include <vector>

// A device's results beside the CPU's. They use no test framework, so that nvcc alone builds them.

namespace test {

namespace sj = stochjet;
using jet = std::vector<sj::four_momentum>;

struct jade {
  template <class Real>
  STOCHJET_HOST_DEVICE Real operator()(const sj::particle<Real>& a,
                                       const sj::particle<Real>& b) const {
    return a.e() * b.e() * delta_r2(a, b);
  }
};

struct below_5_gev {
  template <class Real>
  STOCHJET_HOST_DEVICE auto operator()(const sj::merger<Real>& pair) const {
    return pair.softer.pt() < 5;
  }
};

/// Ordinary jets of each size, and one of each kind that a device must hand back to the host.
inline std::vector<jet> mixed_jets(const std::string& folder) {
  const auto first = [&folder](const std::string& name, std::size_t count) {
    std::ifstream file(folder + "/" + name + ".dat");
    auto jets = bench::read_plain_jets(file);
    if (jets.size() < count) throw sj::input_error("too few jets in " + folder + "/" + name);
    jets.resize(count);
    return jets;
  };
  std::vector<jet> jets = first("qcd7_cells", 12);
  for (const jet& each : first("qcd14_particles", 3)) jets.push_back(each);
  const jet plain = jets.front();
  const auto with = [&](const sj::four_momentum& added) {
    jets.push_back(plain);
    jets.back().push_back(added);
  };
  with({});
  with(1e-30 * plain[0]);
  with(0.5 * plain[0]);
  with({-plain[0].px, -plain[0].py, 0, plain[0].e});
  with(sj::from_pt_eta_phi_m(1, plain[0].rapidity() + 3e-6, plain[0].phi(), 0));
  with({1, 2, 3, std::nan("")});
  with({1, 2, 3, 1});
  jets.emplace_back();
  jets.push_back({plain[0], plain[1]});
  jets.push_back(plain);
  for (sj::four_momentum& p : jets.back()) p = 1e40 * p;
  return jets;
}

template <class Device>
class device_checks {
 public:
  /// Takes what was compared, in how many cases, and in how many of them the two differ.
  using reporter = std::function<void(const std::string&, std::size_t, std::size_t)>;

  device_checks(const Device& device, std::vector<jet> jets, reporter report)
      : device_(device), jets_(std::move(jets)), report_(std::move(report)) {}

  void run(std::size_t trees) {
    std::vector<std::uint64_t> ids(jets_.size());
    std::iota(ids.begin(), ids.end(), 40);
    const sj::sample_options plain{.trees = trees, .seed = 3};
    compare("the defaults", sj::clusterer{}, plain);
    compare("ids and a first tree", sj::clusterer{},
            {.trees = 33, .jet_ids = ids, .first_tree = 1'000'000'000'000});
    for (const double rigidity : {0.0, -0.1, 1e9, sj::detail::infinity}) {
      compare(sj::detail::message("rigidity ", rigidity), sj::clusterer<>({}, {rigidity}),
              {.trees = 3});
    }
    compare("a user's policies", sj::clusterer{jade{}, sj::power_law_weight{}, below_5_gev{}},
            plain);
    compare("trimming", sj::clusterer{sj::kt{}, sj::exponential_weight{}, sj::trimming{}}, plain);
    compare_events(sj::event_clusterer<sj::kt>({}, {.radius = 0.2}, {}), plain);
  }

  template <class Clusterer>
  void compare(const std::string& name, const Clusterer& qjets, sj::sample_options options) {
    count(name + ": summaries", qjets.summarise_batch(jets_, options, sj::threads{}),
          qjets.summarise_batch(jets_, options, device_), std::equal_to<>{});
    options.steps = true;
    count(name + ": trees", qjets.sample_batch(jets_, options, sj::threads{}),
          qjets.sample_batch(jets_, options, device_), [](const auto& ours, const auto& theirs) {
            return ours.jet_id() == theirs.jet_id() && ours.masses() == theirs.masses() &&
                   std::equal(ours.begin(), ours.end(), theirs.begin(),
                              [](const auto& a, const auto& b) { return a.steps() == b.steps(); });
          });
  }

 private:
  template <class Clusterer>
  void compare_events(const Clusterer& finder, const sj::sample_options& options) {
    count("events", finder.sample_batch(jets_, options, sj::threads{}),
          finder.sample_batch(jets_, options, device_),
          [](const auto& ours, const auto& theirs) { return std::ranges::equal(ours, theirs); });
  }

  template <class Results, class Same>
  void count(const std::string& name, const Results& ours, const Results& theirs,
             const Same& same) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < jets_.size(); ++i) {
      const bool agree =
          ours.at(i).cause() == theirs.at(i).cause() && (!ours[i] || same(*ours[i], *theirs[i]));
      differing += agree ? 0 : 1;
    }
    report_(name, jets_.size(), differing);
  }

  const Device& device_;
  std::vector<jet> jets_;
  reporter report_;
};

}  // namespace test
