#include <HepMC3/GenEvent.h>
#include <HepMC3/GenParticle.h>
#include <HepMC3/GenVertex.h>
#include <HepMC3/WriterAscii.h>
#include <HepMC3/WriterAsciiHepMC2.h>
#include <boost/algorithm/string/replace.hpp>
#include <memory>
#include <sstream>
#include "support/records.hpp"
#include "support/same_jet.hpp"

namespace sj = stochjet;

namespace {

HepMC3::GenParticlePtr particle_of(const sj::four_momentum& p, int pdgid = 211, int status = 1) {
  return std::make_shared<HepMC3::GenParticle>(HepMC3::FourVector(p.px, p.py, p.pz, p.e), pdgid,
                                               status);
}

/// Two events, in GeV and in MeV. In each, a resonance decays to the jet and a neutrino.
template <class Writer>
std::string written() {
  std::ostringstream text;
  Writer writer(text);
  for (const auto unit : {HepMC3::Units::GEV, HepMC3::Units::MEV}) {
    HepMC3::GenEvent event(HepMC3::Units::GEV, HepMC3::Units::MM);
    const auto collision = std::make_shared<HepMC3::GenVertex>();
    const auto decay = std::make_shared<HepMC3::GenVertex>();
    const auto resonance = particle_of({0, 0, 0, 900}, 32, 2);
    for (const double pz : {7000, -7000})
      collision->add_particle_in(particle_of({0, 0, pz, 7000}, 2212, 4));
    collision->add_particle_out(resonance);
    decay->add_particle_in(resonance);
    for (const auto& p : test::typed_jet()) decay->add_particle_out(particle_of(p, -211));
    decay->add_particle_out(particle_of({30, 40, 0, 50}, -14));
    event.add_vertex(collision);
    event.add_vertex(decay);
    event.set_units(unit, HepMC3::Units::MM);
    writer.write_event(event);
  }
  writer.close();
  return text.str();
}

}  // namespace

TEST_CASE("FourVector and GenParticlePtr") {
  test::check_cartesian<HepMC3::FourVector>();
  test::check_type([](const auto& p) { return particle_of(p); });
  test::check_type([](const auto& p) { return HepMC3::ConstGenParticlePtr(particle_of(p)); });
}

TEST_CASE_TEMPLATE("files", Writer, HepMC3::WriterAscii, HepMC3::WriterAsciiHepMC2) {
  const std::string text = written<Writer>();
  const auto read = [](const std::string& file) {
    return test::records_in(file, sj::cli::content::species);
  };

  SUBCASE("give their visible final particles, in GeV") {
    const auto events = read(text + boost::replace_all_copy(text, "\n", "\r\n") +
                             boost::replace_all_copy(text, " ", "  "));
    CHECK(events.size() == 6);
    for (const auto& each : events) {
      REQUIRE(each.particles.size() == 12);
      CHECK(each.problem.empty());
      CHECK(each.particles[0].charge == -1);
      test::check_same_trees(each.particles);
    }
  }

  SUBCASE("lose only the event that is damaged, and name the line") {
    const auto problem = [&](const char* from, const char* to) {
      const auto events = read(boost::replace_first_copy(text, from, to));
      CHECK(events.at(1).problem.empty());
      CHECK(events[0].problem.starts_with("line "));
      return events[0].problem;
    };
    CHECK(problem(" -211 ", " -211 x").ends_with("is not a number"));
    CHECK(problem("U GEV", "U TEV").ends_with("must be GEV or MEV"));
    CHECK(problem("\nP ", "\nA ").ends_with("is it cut short?"));
  }

  SUBCASE("are refused wherever they are cut") {
    for (std::size_t size = text.find("\nE ") + 3; size < text.rfind("HepMC::"); size += 97) {
      CHECK_THROWS_WITH(read(text.substr(0, size)), doctest::Contains("is the file cut short?"));
    }
    CHECK_THROWS_WITH(test::records_in(text, sj::cli::content::vertices),
                      doctest::Contains("which particles are pileup"));
  }
}

TEST_CASE("charges follow from PDG codes") {
  for (const int code :
       {-11, -13, 211, 321, 411, 521, 2212, 3222, -3112, -3312, -3334, 1000010020}) {
    CHECK(sj::cli::charge_of(code) == 1);
    CHECK(sj::cli::charge_of(-code) == -1);
  }
  for (const int code : {22, 111, 130, 310, 311, 421, 2112, 3122, -3322}) {
    CHECK(sj::cli::charge_of(code) == 0);
  }
  CHECK(sj::cli::charge_of(1000020040) == 2);
}
