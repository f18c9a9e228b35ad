// Compiled once for each set of flags in CMakeLists.txt. The parts share inline functions, of which
// the linker keeps one copy, so that each calls code that was built for another target.

#include <stochjet/stochjet.hpp>
#include <vector>

std::vector<double> STOCHJET_PART(const std::vector<stochjet::four_momentum>& jet) {
  // A lambda has a type of its own in each part, so each part keeps its own kernel.
  const stochjet::clusterer qjets{
      [](const auto& a, const auto& b) { return stochjet::kt{}(a, b); }};
  return qjets.sample(jet, {.trees = 40}).masses();
}
