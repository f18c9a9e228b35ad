#pragma once

#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <stochjet/execution/threads.hpp>
#include <stochjet/kinematics/repair.hpp>
#include <string>
#include <vector>
#include "hepmc_reader.hpp"
#include "line_reader.hpp"
#include "record.hpp"
#include "table_reader.hpp"

namespace stochjet::cli {

/// The jets of an event. It is called on several threads.
using jet_finder = std::function<std::vector<event>(const event&)>;

struct reading_options {
  threads workers{1};  ///< For decoding events and finding their jets.
  /// Where jets are wanted and the file holds events, as HepMC always does.
  jet_finder find_jets = {};
  bool table_has_events = false;
};

/// Streams the jets or events of a file in any format of docs/formats.md.
class record_reader {
 public:
  explicit record_reader(const std::string& path, content wanted = content::jets,
                         reading_options options = {});

  /// Throws if the rest of the file cannot be read.
  std::optional<record> next();

  const std::string& path() const { return path_; }
  content wanted() const { return wanted_; }
  bool finds_jets() const { return finds_jets_; }
  std::size_t bytes_read() const { return lines_.bytes_read(); }

 private:
  /// Queues the records of the next few events, and returns whether there were any events.
  bool read_events_ahead();
  std::vector<record> jets_of(record whole, std::size_t number) const;

  std::string path_;
  content wanted_;
  reading_options options_;
  line_reader lines_;
  std::optional<hepmc_reader> hepmc_;
  std::optional<table_reader> table_;
  bool finds_jets_ = false;
  std::deque<record> ready_;
  std::exception_ptr failure_;  ///< It follows what is ready.
  std::size_t events_ = 0;
};

/// The particles as the library sees them. Throws `input_error` for a momentum that it would
/// refuse, or too many of them.
repaired_jet check_momenta(const event& particles);

/// Every record of a file. Throws if there is none, and at the first line or particle that is bad.
std::vector<event> read_events(const std::string& path, content wanted);

/// The momenta of every jet, unchecked. Throws at the first line that cannot be read.
std::vector<std::vector<four_momentum>> read_jets(const std::string& path);

}  // namespace stochjet::cli
