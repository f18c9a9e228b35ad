#!/usr/bin/env bash
# Builds the stochjet command, and compares the volatility of the bundled W and QCD jets.
set -euo pipefail
cd "$(dirname "$0")/.."

cmake/packages.sh command
cmake --preset default >/dev/null
cmake --build build/default --target stochjet_cli

for sample in w7_cells qcd7_cells; do
  echo "+ build/default/stochjet qjets examples/data/$sample.dat > build/$sample.csv"
  build/default/stochjet qjets "examples/data/$sample.dat" >"build/$sample.csv"
done

LC_ALL=C awk -F, '
  function bar(count, text) { while (count-- > 0) text = text "#"; return text }
  BEGIN { bins = split("0 0.025 0.05 0.1 0.2 0.4", edge, " ") }
  FNR == 1 { ++sample; next }
  {
    for (bin = bins; $5 < edge[bin]; --bin) continue
    ++jets[sample]; ++count[sample, bin]; steady[sample] += $5 < 0.05
  }
  END {
    printf "\n%-15s %-32s %s\n", "volatility", "W jets", "QCD jets"
    for (bin = 1; bin <= bins; ++bin)
      printf "%5s to %-5s %3d %-28s %3d %s\n", edge[bin], bin < bins ? edge[bin + 1] : "...",
             count[1, bin], bar(count[1, bin] / 2), count[2, bin], bar(count[2, bin] / 2)
    printf "\nVolatility below 0.05 keeps %d of %d W jets and %d of %d QCD jets.\n",
           steady[1], jets[1], steady[2], jets[2]
  }' build/w7_cells.csv build/qcd7_cells.csv
