#include <doctest/doctest.h>
#include <string>
#include "support/records.hpp"

namespace sj = stochjet;

namespace {

std::vector<sj::cli::record> read(const std::string& text) { return test::records_in(text); }

std::vector<sj::four_momentum> momenta(const sj::cli::record& jet) {
  return {jet.particles.begin(), jet.particles.end()};
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
  for (const char* text : {
           "1.5 2 3 4\n5 6 7 11\n#END\n-1 0 0 1\n#END\n",
           "14 TeV jets\r-----\r1.5 2 3 4\r5 6 7 11\r#END\r-1 0 0 1\r",
           "1.5 2 3 4 211 1\n5 6 7 11 22 0\n#END\n-1 0 0 1 22 0\n",
           "\xEF\xBB\xBF"
           "1.5,2,3,4\r\n\r\n5, 6, 7, 11\r\n#end,,,\r\n,,,\r\n-1,0,0,1\r\n#END",
           "Jets of run 7\n# a comment\nE;Pz;Py;Px\n4;3;2;1,5\n11;7;6;5\n# END\n1;0;0;-1\n",
           "p_x [GeV]\tp_y [GeV]\tp_z [GeV]\tEnergy "
           "[GeV]\n1.5\t2\t3\t4\n5\t6\t7\t11\n#END\n-1\t0\t0\t1\n",
           "  +1.5e0 \t 2   3  4\n  5 6 7 11\n#END\npx (GeV) py (GeV) pz (GeV) e (GeV)\n-1 0 0 1\n",
           "\"\",\"jet\",\"px\",\"py\",\"pz\",\"E\"\n1,0,1.5,2,3,4\n2,0,5,6,7,11\n3,1,-1,0,0,1",
           "Run,Event No.,jet_idx,px,py,pz,E\n1,7,0,1.5,2,3,4\n1,7,0,5,6,7,11\n2,7,0,-1,0,0,1",
       }) {
    INFO(std::string(text));
    const auto jets = read(text);
    REQUIRE(jets.size() == 2);
    CHECK(jets[0].problem + jets[1].problem == "");
    CHECK(momenta(jets[0]) == std::vector<sj::four_momentum>{{1.5, 2, 3, 4}, {5, 6, 7, 11}});
    CHECK(momenta(jets[1]) == std::vector<sj::four_momentum>{{-1, 0, 0, 1}});
  }
}

TEST_CASE("a header can name pt, eta, phi and mass") {
  CHECK(read("mass,pT,eta,phi\n3,4,0,0\n").at(0).particles.at(0) == sj::four_momentum{4, 0, 0, 5});
}

TEST_CASE("a row that cannot be read spoils its own jet alone, and the message names the line") {
  const auto problem = [](const std::string& row) {
    const auto jets = read(row + "\n1 0 0 1\n#END\n2 0 0 2\n#END\n");
    REQUIRE(jets.size() == 2);
    CHECK(jets[1].problem.empty());
    return jets[0].problem;
  };
  CHECK(problem("1 O 0 1") == "line 1: field 2, \"O\", is not a number");
  CHECK(problem("l 0 0 1") == "line 1: field 1, \"l\", is not a number");
  CHECK(problem("1,5 2,5 3,5 4,5").starts_with("line 1: "));
  CHECK(problem("nan nan nan 1").empty());
  CHECK(problem("null null 0 1").starts_with("line 1: "));
  CHECK(problem("(1) (1) 0 5 11 1").starts_with("line 1: field 1"));
  CHECK(problem("1 0 1").starts_with("line 1: 3 fields"));
  CHECK(problem("7 1 0 0 1").starts_with("line 1: 5 fields"));
  CHECK(problem("1,5\t0\t0\t1,5").ends_with("write decimal points"));
}

TEST_CASE("a file that is cut short, not text, or under an unknown header is refused") {
  CHECK(read("1 0 0 1\n#END\n1 0 0 1.2").at(1).problem.ends_with("is it cut short?"));
  CHECK_THROWS(
      read(std::string("\xFF\xFE"
                       "1\0 \0\n\0",
                       8)));
  CHECK_THROWS(read("pt y phi m\n1 0 0 1\n"));
  CHECK_THROWS(sj::cli::record_reader("no such file"));
}

TEST_CASE("two markers in a row are an empty jet") {
  CHECK(read("#END\n1 0 0 1\n#END\n").at(0).particles.empty());
}

TEST_CASE("a jet whose rows are apart in its event is not taken for two") {
  const std::string header = "event jet px py pz E\n";
  CHECK(read(header + "0 0 1 0 0 1\n0 1 1 0 0 1\n1 0 1 0 0 1\n").size() == 3);
  CHECK_THROWS_WITH(read(header + "0 0 1 0 0 1\n0 1 1 0 0 1\n0 0 1 0 0 1\n"),
                    doctest::Contains("line 4: this jet's rows are apart"));
}

TEST_CASE("lines and their endings may straddle the blocks that are read") {
  for (std::size_t shift = 0; shift < 9; ++shift) {
    std::string text(shift, ' ');
    for (int i = 0; i < 8000; ++i) text += "1 0 0 1\r\n";
    const auto jets = read(text + "#END\r\nx 0 0 1\r\n");
    CHECK(momenta(jets.at(0)) == std::vector<sj::four_momentum>(8000, {1, 0, 0, 1}));
    CHECK(jets.at(1).problem.starts_with("line 8002: "));
  }
  CHECK_THROWS_WITH(read(std::string(1'200'000, '1')), doctest::Contains("line 1: the line is"));
}
