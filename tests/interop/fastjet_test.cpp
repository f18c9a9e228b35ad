#include "support/fastjet.hpp"
#include <fastjet/ClusterSequence.hh>
#include <fastjet/Selector.hh>
#include <vector>

// Physicists' headers often leave these in force.
using namespace std;
using namespace fastjet;

#include <stochjet/interop/fastjet.hpp>
#include <stochjet/stochjet.hpp>
#include "support/events.hpp"
#include "support/standard.hpp"

namespace sj = stochjet;

namespace {

struct tag_info : fastjet::PseudoJet::UserInfoBase {
  explicit tag_info(const sj::particle_tag& given) : tag(given) {}
  sj::particle_tag tag;
};

}  // namespace

TEST_CASE("the volatility is a function of a FastJet jet") {
  const test::jet jet = test::bundled_sample("w14_particles").at(0);
  const sj::jet_volatility volatility(test::kt_at(1), {.trees = 40, .seed = 3});
  const fastjet::FunctionOfPseudoJet<double>& function = volatility;
  CHECK(function(join(test::repaired(jet))) ==
        test::kt_at(1).sample(jet, {.trees = 40, .seed = 3}).volatility());
  CHECK(function.description() == "Q-jets volatility from 40 trees");
  CHECK_THROWS_AS(function(fastjet::PseudoJet(1, 0, 0, 1)), sj::input_error);
}

TEST_CASE("the filter rescales PseudoJets, and keeps their user indices and info") {
  const test::event event = test::under_pileup(0, 20);
  std::vector<fastjet::PseudoJet> all;
  for (const auto& p : event) {
    all.emplace_back(p.px, p.py, p.pz, p.e).set_user_info(new tag_info(sj::cli::tag_of(p)));
    all.back().set_user_index(-static_cast<int>(all.size()));
  }
  const auto kept = sj::pileup_remover(
      [](const fastjet::PseudoJet& p) { return p.user_info<tag_info>().tag; })(all);
  const sj::pileup_weights weights = test::weigh(event);
  CHECK(std::ssize(kept) == std::ranges::count_if(weights, [](float w) { return w > 0; }));
  for (const fastjet::PseudoJet& p : kept) {
    const auto i = static_cast<std::size_t>(-1 - p.user_index());
    CHECK(p.user_info_ptr() == all.at(i).user_info_ptr());
    CHECK(p.pt() == doctest::Approx(weights[i] * all[i].pt()));
  }
}
