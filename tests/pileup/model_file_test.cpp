#include <doctest/doctest.h>
#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <sstream>
#include <stochjet/pileup/particle_level_pythia.hpp>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>

namespace sj = stochjet;
using boost::replace_all_copy;
using boost::replace_first_copy;
using doctest::Contains;

namespace {

std::string text_of(const sj::pileup_model& model) {
  std::ostringstream out;
  sj::save_model(model, out);
  return out.str();
}

sj::pileup_model model_in(const std::string& text) {
  std::istringstream in(text);
  return sj::load_model(in);
}

/// What tests/data/model_version_1.txt holds.
sj::pileup_model small_model() {
  sj::pileup_model model{"a small model",
                         {.gev = 1000,
                          .tracker_eta = 4,
                          .soft_pt = 0.1F,
                          .hard_pt = 30,
                          .least_weight = 0.05F,
                          .even_tracks = 50,
                          .soft_odds = 2,
                          .typical_pt = 0.5F},
                         {}};
  model.design.central = {{sj::attribute::own_1}, {{sj::origin::pileup, 2, 0.5F, {{1.5F, 0.25F}}}}};
  model.design.forward = {{sj::attribute::log_pt}};
  std::vector<float> weights;
  while (weights.size() < 16) weights.push_back(1 / (3 - 2 * static_cast<float>(weights.size())));
  const std::vector<float> eight(weights.begin() + 8, weights.end());
  model.signal.networks = {
      {{{-1, 0}, {1, 9}, {{eight, weights}, {{1e-30F}, eight}}}, {{-2}, {3}, {{{0.5F}, {-4}}}}}};
  return model;
}

}  // namespace

TEST_CASE("a saved model comes back exactly, also with other line endings or a byte-order mark") {
  const sj::pileup_model& model = sj::particle_level_pythia();
  const std::string text = text_of(model);
  CHECK(model_in(text) == model);
  CHECK(model_in("\xEF\xBB\xBF" + replace_all_copy(text, "\n", " \r\n\r\n")) == model);
  CHECK(model.name.starts_with("particle-level Pythia"));
}

TEST_CASE("a file of format version 1 opens whole") {
  std::ifstream file(STOCHJET_SOURCE_DIR "/tests/data/model_version_1.txt");
  CHECK(sj::load_model(file) == small_model());
}

TEST_CASE("a newer, foreign or damaged file is refused, with the line") {
  const std::string text = text_of(small_model());
  const auto changed = [&text](const char* from, const char* to) {
    return model_in(replace_first_copy(text, from, to));
  };
  CHECK_THROWS_WITH_AS(changed("model 1", "model 2"), Contains("use a newer stochjet"),
                       sj::input_error);
  CHECK_THROWS_WITH(model_in("1 2 3 4\n"), Contains("not a stochjet pileup model"));
  CHECK_THROWS_WITH(model_in(""), Contains("not a stochjet pileup model"));
  CHECK_THROWS_WITH(changed("gev 1000", "gev 1001"), Contains("checksum differs"));
  CHECK_THROWS_WITH(changed("gev 1000", "gev nan"), Contains("line 3: expected a number"));
  CHECK_THROWS_WITH(changed("units 8", "units 99999999999"), Contains("above the limit"));
  CHECK_THROWS_WITH(model_in(text + text), Contains("after the checksum"));
  for (std::size_t size = 0; size + 1 < text.size(); ++size)
    CHECK_THROWS_AS(model_in(text.substr(0, size)), sj::input_error);
}

TEST_CASE("no change of one byte goes unnoticed") {
  const std::string text = text_of(small_model());
  auto engine = sj::keyed_xoshiro{}({1});
  for (int i = 0; i < 2000; ++i) {
    std::string damaged = text;
    damaged[sj::detail::random_below(text.size(), engine)] = static_cast<char>(engine());
    try {
      const sj::pileup_model read = model_in(damaged);
      CHECK(read == small_model());
    } catch (const sj::input_error& problem) {
      CHECK(std::string(problem.what()).starts_with("line "));
    }
  }
}

TEST_CASE("a model that would overflow, or does not fit together, is not saved") {
  const auto spoilt = [](const auto& change) {
    sj::pileup_model model = small_model();
    change(model);
    return text_of(model);
  };
  CHECK_THROWS_AS(spoilt([](auto& m) { m.signal.networks[1].layers[0].weights[0] = 3e38F; }),
                  sj::option_error);
  CHECK_THROWS_AS(spoilt([](auto& m) { m.signal.networks[0].layers[0].weights.pop_back(); }),
                  sj::option_error);
  CHECK_THROWS_AS(spoilt([](auto& m) { m.design.central.neighbourhoods[0].radius = 4; }),
                  sj::option_error);
  CHECK_THROWS_AS(spoilt([](auto& m) { m.name = "two\nlines"; }), sj::option_error);
}
