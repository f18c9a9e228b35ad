#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>
#include "line_reader.hpp"
#include "record.hpp"

namespace stochjet::cli {

/// One event of a HepMC file, not yet decoded, so that this can be done on any thread.
struct hepmc_text {
  int version = 3;
  std::string lines;                 ///< Those that give its size, its units and its particles.
  std::vector<std::size_t> numbers;  ///< Of those lines.

  /// Its visible final particles, in GeV, as the HepMC3 library reads them.
  record decode() const;
};

/// Cuts a HepMC3 or HepMC2 text file into events.
class hepmc_reader {
 public:
  /// Throws if the command was built without the HepMC3 library.
  explicit hepmc_reader(line_reader& lines);

  /// Throws if the rest of the file cannot be read.
  std::optional<hepmc_text> next();

 private:
  void read_marker(std::string_view line);

  line_reader& lines_;
  int version_ = 0;  ///< 0 outside a listing.
};

/// Of a lepton, hadron or nucleus, from the digits of its PDG code.
float charge_of(int pdgid);

}  // namespace stochjet::cli
