// A program for the Q-jets authors' FastJet plugin, which knows nothing of stochjet.

#include <cmath>
#include <iostream>
#include <vector>
#include "fastjet/ClusterSequence.hh"

using namespace std;
using namespace fastjet;

#include "QjetsPlugin.h"

int main() {
  const vector<PseudoJet> constituents{PtYPhiM(300, 0, 1), PtYPhiM(200, 0.05, 1.3),
                                       PtYPhiM(25, 0.1, 0.85), PtYPhiM(15, -0.3, 1.4),
                                       PtYPhiM(10, 0.3, 1.1)};
  vector<double> masses;

  QjetsPlugin plugin(0.1, 0.5, 0, 0, 0.1);
  const JetDefinition definition(&plugin);
  for (unsigned i = 0; i < 1000; ++i) {
    plugin.SetRandSeed(42 + i);
    const ClusterSequence sequence(constituents, definition);
    masses.push_back(sorted_by_pt(sequence.inclusive_jets())[0].m());
  }

  double sum = 0;
  double squares = 0;
  for (const double mass : masses) {
    sum += mass;
    squares += mass * mass;
  }
  cout << "volatility " << sqrt(1000 * squares / (sum * sum) - 1) << '\n';
}
