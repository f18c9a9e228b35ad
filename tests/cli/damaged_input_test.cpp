// Files with random damage are read, or refused with their line, and never crash the readers. With
// the sanitizers and a large STOCHJET_TEST_SCALE, this is the project's fuzzer.

#include <doctest/doctest.h>
#include <array>
#include <sstream>
#include <stochjet/pileup/model_file.hpp>
#include <stochjet/random/below.hpp>
#include <stochjet/random/rng.hpp>
#include "support/records.hpp"
#include "support/scale.hpp"

namespace sj = stochjet;

namespace {

std::string damaged(std::string text, std::uint64_t seed) {
  constexpr std::array pieces{"\n", "\r", " ",   "\t",    ",",    ";",          "\"",      "#END\n",
                              "(",  "-",  "nan", "1e999", "1e30", "4294967296", "\xff",    "px",
                              "E ", "P ", "V ",  "U ",    "0",    "\nHepMC::",  "\x1f\x8b"};
  auto engine = sj::keyed_xoshiro{}({seed});
  const auto below = [&engine](std::size_t end) { return sj::detail::random_below(end, engine); };
  for (std::size_t changes = 1 + below(4); changes > 0; --changes) {
    const std::size_t at = below(text.size() + 1);
    const std::size_t kind = below(8);
    const std::string added = kind < 5   ? pieces[below(pieces.size())]
                              : kind < 6 ? text.substr(below(text.size() + 1), below(80))
                                         : std::string(below(2), static_cast<char>(below(256)));
    text.replace(at, kind == 7 ? below(60) : below(3), added);
  }
  return text;
}

bool names_a_line(const std::string& message) { return message.find("line ") != std::string::npos; }

}  // namespace

TEST_CASE("tables and HepMC") {
  const std::array<std::string, 4> files{
      "1.5 2 3 4 211 1\n5 6 7 11 22 0\n#END\n-1 0 0 1 22 0\n#END\n",
      "Jets\nevent;jet;pt [GeV];eta;phi;m;pdgid;q\n0;0;1,5;2;3;4;22;0\n0;1;5;6;1;0;11;-1\n",
      "HepMC::Version 3\nHepMC::Asciiv3-START_EVENT_LISTING\nE 0 1 3\nU MEV MM\n"
      "P 1 0 2212 0 0 9 9 0 4\nP 2 1 211 3 4 0 6 1 1\nP 3 1 22 1 0 0 1 0 1\n"
      "HepMC::Asciiv3-END_EVENT_LISTING\n",
      "HepMC::Version 2\nHepMC::IO_GenEvent-START_EVENT_LISTING\nE 0 0 0 0 0 0 0 1 1 0 0 0\n"
      "U GEV MM\nV -1 0 0 0 0 0 1 2 0\nP 1 2212 0 0 9 9 0 4 0 0 -1 0\n"
      "P 2 211 3 4 0 6 1 1 0 0 0 0\nP 3 22 1 0 0 1 0 1 0 0 0 0\n"
      "HepMC::IO_GenEvent-END_EVENT_LISTING\n"};
  for (std::uint64_t seed = 0; seed < test::scaled(4000); ++seed) {
    const std::string text = damaged(files[seed % 4], seed);
    INFO(text);
    try {
      const auto wanted = seed % 8 < 4 ? sj::cli::content::jets : sj::cli::content::species;
      for (const sj::cli::record& each : test::records_in(text, wanted)) {
        CHECK((each.problem.empty() || names_a_line(each.problem)));
      }
    } catch (const std::runtime_error& refusal) {
      CHECK(names_a_line(refusal.what()));
    }
  }
}

TEST_CASE("a model is refused, or is the one that was saved") {
  std::stringstream whole;
  whole << std::ifstream(STOCHJET_SOURCE_DIR "/tests/data/model_version_1.txt").rdbuf();
  const sj::pileup_model saved = sj::load_model(whole);
  std::size_t refused = 0;
  for (std::uint64_t seed = 0; seed < test::scaled(2000); ++seed) {
    std::istringstream text(damaged(whole.str(), seed));
    INFO(text.str());
    try {
      const sj::pileup_model opened = sj::load_model(text);
      CHECK(opened == saved);
    } catch (const sj::input_error&) {
      ++refused;
    }
  }
  CHECK(refused > test::scaled(1000));
}
