#pragma once

#include <istream>
#include <stochjet/kinematics/four_momentum.hpp>
#include <string>
#include <vector>

namespace bench {

/// Reads a sample as it is bundled, for the programs that are built with no library beside ours.
inline std::vector<std::vector<stochjet::four_momentum>> read_plain_jets(std::istream& in) {
  std::vector<std::vector<stochjet::four_momentum>> jets(1);
  for (std::string word; in >> word;) {
    if (word == "#END") {
      jets.emplace_back();
    } else {
      auto& [px, py, pz, e] = jets.back().emplace_back();
      px = std::stod(word);
      in >> py >> pz >> e;
    }
  }
  jets.pop_back();
  return jets;
}

}  // namespace bench
