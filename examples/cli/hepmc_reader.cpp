#include "hepmc_reader.hpp"
#include <cstdlib>
#include "table_format.hpp"

namespace stochjet::cli {

void hepmc_reader::read_marker(std::string_view line) {
  if (line.starts_with("HepMC::Version")) return;
  if (line.find("-END_EVENT_LISTING") != std::string_view::npos) {
    version_ = 0;
    return;
  }
  if (version_ != 0) lines_.fail("a listing starts before the last has ended; was that cut short?");
  if (line.starts_with("HepMC::Asciiv3-START_EVENT_LISTING")) version_ = 3;
  if (line.starts_with("HepMC::IO_GenEvent-START_EVENT_LISTING")) version_ = 2;
  if (version_ == 0)
    lines_.fail(shown(line) + " starts neither of the formats Asciiv3 and IO_GenEvent");
}

std::optional<hepmc_text> hepmc_reader::next() {
  std::optional<hepmc_text> text;
  while (const auto line = lines_.next()) {
    if (line->find_first_not_of(" \t") == std::string_view::npos) continue;
    const bool marker = line->starts_with("HepMC::");
    const char kind = line->front();
    if (text && (marker || kind == 'E')) {
      lines_.repeat();
      return text;
    }
    if (marker) {
      read_marker(*line);
      continue;
    }
    if (version_ == 0) lines_.fail("this is outside START_EVENT_LISTING and END_EVENT_LISTING");
    if (kind == 'E') text.emplace().version = version_;
    // The other kinds of line hold weights, attributes and history. HepMC2's vertices have counts.
    if (kind != 'E' && kind != 'U' && kind != 'P' && (kind != 'V' || version_ == 3)) continue;
    if (!text) lines_.fail("there is no E line before this");
    text->lines.append(*line).push_back('\n');
    text->numbers.push_back(lines_.number());
    if (text->numbers.size() > 2 * max_event_particles) {
      lines_.fail("the event has more than two million particles and vertices");
    }
  }
  if (version_ != 0) lines_.fail("there is no END_EVENT_LISTING; is the file cut short?");
  return std::nullopt;
}

float charge_of(int pdgid) {
  const long code = std::labs(pdgid);
  const auto thirds_of_quark = [code](long place) {
    const long flavour = code / place % 10;
    return flavour % 2 == 0 ? 2 : -1;
  };
  long thirds = 0;
  if (code >= 1'000'000'000) {
    thirds = 3 * (code / 10'000 % 1000);
  } else if (code % 10'000 >= 1000) {
    thirds = thirds_of_quark(1000) + thirds_of_quark(100) + thirds_of_quark(10);
  } else if (code % 10'000 >= 100) {
    // A meson with a positive code is never negative.
    thirds = std::abs(thirds_of_quark(100) - thirds_of_quark(10));
  } else if (code % 100 == 11 || code % 100 == 13 || code % 100 == 15) {
    thirds = -3;
  } else if (code % 100 == 24 || code % 100 == 37) {
    thirds = 3;
  }
  return static_cast<float>(pdgid < 0 ? -thirds : thirds) / 3;
}

}  // namespace stochjet::cli
