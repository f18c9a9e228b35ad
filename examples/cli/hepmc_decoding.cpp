// All that needs the HepMC3 library.

#include <stochjet/error.hpp>
#include "hepmc_reader.hpp"

#ifdef STOCHJET_HEPMC3
#include <HepMC3/GenEvent.h>
#include <HepMC3/GenParticle.h>
#include <HepMC3/ReaderAscii.h>
#include <HepMC3/ReaderAsciiHepMC2.h>
#include <HepMC3/Setup.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include "table_format.hpp"

namespace stochjet::cli {
namespace {

using detail::message;

/// Neutrinos, and the usual dark particles: the lightest neutralino, the gravitino, the graviton.
constexpr std::array<double, 6> invisible{12, 14, 16, 1'000'022, 1'000'039, 39};

/// An event without its history, whose graph would take HepMC3 longer to build than the jets' trees
/// take to grow. Lines are checked here, because HepMC3 reads a damaged number as 0 and an unknown
/// unit as GeV.
class final_state {
 public:
  explicit final_state(int version) : old_(version == 2) {}

  void add(const fields& line) {
    if (line[0] == "E") {
      awaited_ = count_in(line, old_ ? 8 : 3);
    } else if (line[0] == "U") {
      if (line.size() != 3 || (line[1] != "GEV" && line[1] != "MEV")) {
        throw input_error("the unit of momentum must be GEV or MEV");
      }
      units_ = message("U ", line[1], " MM\n");
    } else if (line[0] == "V") {
      awaited_ += count_in(line, 7) + count_in(line, 8) - 1;
    } else if (line[0] == "P") {
      --awaited_;
      add_particle(line);
    } else {
      throw input_error(shown(line[0]) + " is no kind of HepMC line");
    }
  }

  HepMC3::GenEvent read() const {
    if (awaited_ != 0) {
      throw input_error("the event has more or fewer lines than it says; is it cut short?");
    }
    if (!old_) return read_with<HepMC3::ReaderAscii>(message("E 0 0 ", count_, "\n", units_));
    // In HepMC2 every particle needs a vertex, and that needs a beam.
    return read_with<HepMC3::ReaderAsciiHepMC2>(message("E 0 0 0 0 0 0 0 1 0 0 0 0\n", units_,
                                                        "V -1 0 0 0 0 0 1 ", count_,
                                                        " 0\nP 0 2212 0 0 0 0 0 4 0 0 -1 0\n"));
  }

 private:
  static double count_in(const fields& line, std::size_t i) {
    if (i >= line.size()) throw input_error(message("it has only ", line.size(), " fields"));
    return number_in(line, i);
  }

  void add_particle(const fields& line) {
    const std::size_t pdgid = old_ ? 2 : 3;
    const std::size_t status = pdgid + 6;
    if (count_in(line, status) != 1) return;
    for (std::size_t i = pdgid; i < status; ++i) {
      if (line[i].find(',') != std::string_view::npos) throw input_error("write decimal points");
      number_in(line, i);
    }
    if (std::ranges::count(invisible, std::abs(number_in(line, pdgid))) > 0) return;
    particles_.append("P ").append(std::to_string(++count_)).append(old_ ? " " : " 0 ");
    // HepMC3 takes every space for a separator, and nothing else.
    for (std::size_t i = pdgid; i < status; ++i) particles_.append(line[i]).push_back(' ');
    particles_.append(old_ ? "1 0 0 0 0\n" : "1\n");
  }

  template <class Reader>
  HepMC3::GenEvent read_with(const std::string& header) const {
    std::istringstream stream(header + particles_ + "E\n");
    Reader reader(stream);
    HepMC3::GenEvent made;
    if (count_ > 0 && (!reader.read_event(made) || made.particles().size() < count_)) {
      throw input_error("HepMC3 cannot read its particles");
    }
    made.set_units(HepMC3::Units::GEV, HepMC3::Units::MM);
    return made;
  }

  bool old_;
  double awaited_ =
      0;  ///< Particles, and in HepMC2 vertices, that were announced and not yet seen.
  std::string units_;
  std::string particles_;
  std::size_t count_ = 0;
};

}  // namespace

hepmc_reader::hepmc_reader(line_reader& lines) : lines_(lines) {
  // Some of its messages would go to standard output, among the results.
  HepMC3::Setup::set_print_warnings(false);
  HepMC3::Setup::set_print_errors(false);
  HepMC3::Setup::set_debug_level(0);
}

record hepmc_text::decode() const {
  record made;
  made.first_line = numbers.front();
  std::size_t at = 0;
  try {
    final_state state(version);
    fields line;
    std::size_t start = 0;
    for (const std::size_t number : numbers) {
      at = number;
      const std::size_t end = lines.find('\n', start);
      line.split(std::string_view(lines).substr(start, end - start));
      state.add(line);
      start = end + 1;
    }

    at = made.first_line;
    const HepMC3::GenEvent read = state.read();
    for (const auto& each : read.particles()) {
      if (each->status() != 1) continue;
      made.particles.push_back({momentum_of(each), each->pid(), charge_of(each->pid())});
    }
  } catch (const std::exception& cause) {
    made.problem = message("line ", at, ": ", cause.what());
  }
  return made;
}

}  // namespace stochjet::cli
#else
namespace stochjet::cli {

hepmc_reader::hepmc_reader(line_reader& lines) : lines_(lines) {
  lines.fail("this is HepMC, and the command was built without the HepMC3 library");
}

record hepmc_text::decode() const { throw std::logic_error("no hepmc_reader can have made this"); }

}  // namespace stochjet::cli
#endif
