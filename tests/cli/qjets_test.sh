#!/usr/bin/env bash
# usage: qjets_test.sh STOCHJET SOURCE_DIR
set -euo pipefail
source "$(dirname "$0")/common.sh"
cases=$2/tests/data/cases
jets=$2/examples/data/w7_cells.dat

# One row a jet, the same on any threads, from gzip, from a pipe, and for a file split in two.
"$stochjet" qjets "$jets" --trees 32 --threads 1 >one.csv 2>err
[[ ! -s err && $(wc -l <one.csv) == 101 ]]
grep -q '^jet,constituents,mean_mass,rms,volatility,window_fraction,' one.csv
gzip -c "$jets" >jets.gz
"$stochjet" qjets jets.gz --trees 32 --threads 3 | cmp - one.csv
"$stochjet" qjets - --trees 32 <"$jets" | cmp - one.csv
sed '1,/#END/d' "$jets" | "$stochjet" qjets - --trees 32 | tail -n +2 | cut -d, -f2- >rest
tail -n +3 one.csv | cut -d, -f2- | cmp - rest

# Each option reaches the clusterer.
"$stochjet" qjets "$cases/plain.dat" --rigidity inf --window 74,75 | grep -q '^0,5,74.22[0-9]*,0,0,1,'
"$stochjet" qjets "$cases/plain.dat" --rigidity inf --window 75,80 | grep -q '^0,5,74.22[0-9]*,0,0,0,'
"$stochjet" qjets "$cases/plain.dat" --rigidity -0.1 --trees 50000 | grep -qE '^0,5,8(4\.[89]|5\.0)'
"$stochjet" qjets "$cases/plain.dat" --distance kt --trees 50000 | grep -qE '^0,5,81\.[4-7]'
[[ $("$stochjet" qjets "$jets" --trees 32 --seed 1) != "$(<one.csv)" ]]

# A bad jet is named, the others keep their rows, and the status is not 0.
cat "$cases/plain.dat" "$cases/energy_first.dat" "$cases/plain.dat" >mixed.dat
refused 'jet 1, particle 3: E = -4.5678 is negative' qjets mixed.dat
[[ $(cut -d, -f1 out | xargs) == 'jet 0 2 # incomplete:'* ]]

head -c 3000 jets.gz >cut.gz
refused 'cut short' qjets cut.gz --trees 1
refused 'No such file' qjets missing.dat
refused 'no jets' qjets /dev/null
refused '--trees' qjets "$jets" --trees 0
refused '--trees' qjets "$jets" --trees -5
refused '--distance' qjets "$jets" --distance antikt
# With every GPU hidden, or with no CUDA in the build.
CUDA_VISIBLE_DEVICES=-1 refused 'CUDA' qjets "$jets" --device cuda
refused 'rigidity' qjets "$jets" --rigidity nan
refused 'the lower first' qjets "$jets" --window 90,70
if "$stochjet" qjets "$jets" --trees 1 >/dev/full 2>err; then false; fi
grep -q 'No space left' err
