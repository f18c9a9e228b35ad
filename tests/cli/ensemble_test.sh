#!/usr/bin/env bash
# Groomers, observables, goals, plots, events and the paper's table.
# usage: ensemble_test.sh STOCHJET SOURCE_DIR
set -euo pipefail
source "$(dirname "$0")/common.sh"
plain=$2/tests/data/cases/plain.dat
data=$2/examples/data

# Each groomer and each of its parameters changes the result.
sed '/#END/q' "$data/qcd14_particles.dat" >jet.dat
mean_mass() { "$stochjet" qjets jet.dat --trees 32 "$@" | tail -1 | cut -d, -f3; }
for groomer in '' 'prune --z-cut 0.02' 'prune --d-cut-factor 2' none softdrop 'softdrop --beta 1' \
  'softdrop --beta 1 --radius 0.5' 'mmdt --mu 0.5' trim 'trim --fraction 0.1' 'trim --radius 0.3'; do
  mean_mass ${groomer:+--groomer $groomer}
done | sort -u >masses
[[ $(wc -l <masses) == 11 && $(mean_mass --groomer mmdt) == "$(mean_mass --groomer softdrop)" ]]
refused '--beta does not apply to --groomer prune' qjets "$plain" --beta 1

# The summary is that of the trees' values.
"$stochjet" qjets "$plain" --trees 40 --observables z,Multiplicity --per-tree trees.csv >rows.csv
[[ $(head -1 trees.csv) == jet,tree,mass,z,multiplicity && $(wc -l <trees.csv) == 41 ]]
[[ $(head -1 rows.csv | cut -d, -f18) == multiplicity_mean ]]
[[ $(awk -F, 'NR > 1 { s += $5 } END { print s / 40 }' trees.csv) == $(tail -1 rows.csv | cut -d, -f18) ]]
refused 'given twice' qjets trees.csv --per-tree trees.csv

"$stochjet" qjets "$plain" --volatility-cut 0.02 | grep -q ',32,1$'
"$stochjet" qjets "$plain" --precision 0.001 --trees 100 | grep -q ',100,0$'

"$stochjet" qjets "$plain" --observables tau21 --plot jet.svg >/dev/null
grep -q tau21 jet.svg
"$stochjet" qjets "$plain" --plot jet.png >/dev/null
[[ $(head -c 4 jet.png | tail -c 3) == PNG ]]
refused 'must end in .svg or .png' qjets "$plain" --plot jet.txt
refused 'jet 3 has no row' qjets "$plain" --plot none.svg --plot-jet 3

# A run that fails leaves the earlier file as it was.
cp trees.csv before.csv
gzip -c "$data/w7_cells.dat" >jets.gz
head -c 3000 jets.gz >cut.gz
refused 'cut short' qjets cut.gz --trees 1 --per-tree trees.csv
cmp trees.csv before.csv
[[ ! -e none.svg && $(echo *.part) == trees.csv.part ]]

# Two particles 0.5 apart are one jet or two, by the radius, and the second may be too soft.
printf 'pt eta phi m\n50 0 0 0\n30 0.5 0 0\n' >pair.dat
classical() { "$stochjet" events pair.dat --rigidity inf --min-jets 2 "$@" | tail -1; }
[[ $(classical) == 0,2,1,0,2,0,50,0,0 && $(classical --radius 0.6) == 0,2,0,0,1,0,80,0,0 ]]
[[ $(classical --min-pt 40 --algorithm kt) == 0,2,0,0,1,0,50,0,0 ]]
"$stochjet" events pair.dat --interpretations 50 --per-jet jets.csv | grep -q '^0,2,1,0,1\.[0-9]'
grep -q '^0,49,0,' jets.csv
grep -q ',0 1$' jets.csv
"$stochjet" events "$data/dijet14.dat.gz" --interpretations 8 --threads 1 >one.csv
"$stochjet" events "$data/dijet14.dat.gz" --interpretations 8 --threads 3 | cmp - one.csv
refused 'radius' events pair.dat --radius 0

"$stochjet" paper "$data/w7_cells.dat" "$data/qcd7_cells.dat" --trees 16 --figures figures >table.md
grep -q '^Classical pruning keeps 0.[45][0-9]* of 100 signal jets' table.md
[[ $(grep -cE '^\| none \|( [01]\.[0-9]+\([0-9]+\) \[1\.[0-9]+\([0-9]\)\] \|){5}$' table.md) == 2 ]]
for figure in 1 2 3; do grep -q '</svg>' "figures/qjets-figure$figure.svg"; done
refused 'no jet in the window' paper "$plain" "$plain" --window 7000,9000 --figures figures
