#!/usr/bin/env bash
# The time of a tree in ROOT's interpreter, beside that of the same file compiled at -O2.
# usage: run.sh [PLAIN_FILE_OF_JETS]
set -euo pipefail
jets=$(realpath "${1:-$(dirname "$0")/../../examples/data/qcd14_particles.dat}")
cd "$(dirname "$0")/../.."
cmake/packages.sh root
compiled=$(benchmarks/run.sh trees <"$jets")

for flags in '' '-O2 -mllvm -optimize-regalloc=1'; do
  ROOT_INCLUDE_PATH=include EXTRA_CLING_ARGS=$flags \
    micromamba run -p "$PWD/build/root" root -l -b -q benchmarks/root/trees.cpp <"$jets" | tail -1 |
    awk -v base="$compiled" -v flags="$flags" \
      '{ printf "EXTRA_CLING_ARGS=\"%s\": %s µs, %.2f of compiled\n", flags, $1, $1 / base }'
done
