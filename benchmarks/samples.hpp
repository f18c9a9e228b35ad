#pragma once

#include <cstddef>
#include <particle.hpp>
#include <span>
#include <string>
#include <vector>

namespace bench {

using stochjet::cli::event;

enum class half { training, test };

/// One half of the events in $STOCHJET_SAMPLES/NAME.dat.gz, with every particle made massless.
/// Without that variable, either half is the few events in examples/data.
std::span<const event> events(const std::string& name, half which = half::test);

using plain_jet = std::vector<stochjet::four_momentum>;

/// The same for up to `most` jets, as they are in the file.
std::vector<plain_jet> jets_of(const std::string& name, half which, std::size_t most);

/// Overlay number `i` of a sample: its hard events in turn, under soft collisions of the same half.
/// The hard event's particles come first.
event under_pileup(const std::string& name, std::size_t i, std::size_t collisions,
                   half which = half::test);

}  // namespace bench
