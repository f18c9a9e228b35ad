#!/usr/bin/env bash
# Jets found in events, and what a failed run leaves.
# usage: files_test.sh STOCHJET SOURCE_DIR
set -euo pipefail
source "$(dirname "$0")/common.sh"
cases=$2/tests/data/cases
events=$2/examples/data/ww14_events.dat.gz

# Each of the two events has two hard jets.
"$stochjet" qjets "$events" --jet-min-pt 200 --trees 16 --threads 3 >found.csv
[[ $(cut -d, -f1,12 found.csv | xargs) == 'jet,event 0,0 1,0 2,1 3,1' ]]
awk -F, 'NR > 1 && $13 < 200 { exit 1 }' found.csv
[[ $("$stochjet" qjets "$events" --jet-radius 0.4 --trees 16) != "$(<found.csv)" ]]
refused 'no jets above --jet-min-pt' qjets "$events" --jet-min-pt 9000
cat "$cases/plain.dat" "$cases/nan_energy.dat" >bad.dat
refused 'event 1, from line 7: particle' qjets bad.dat --jet-min-pt 10

# A file gets its name only if the run succeeds, and what a failed one wrote says so.
"$stochjet" qjets "$cases/plain.dat" --output rows.csv
"$stochjet" qjets "$cases/plain.dat" | cmp - rows.csv
refused 'what was done is in rows.csv.part' qjets bad.dat --seed 1 --output rows.csv
"$stochjet" qjets "$cases/plain.dat" | cmp - rows.csv
[[ $(cut -c1-12 rows.csv.part | xargs) == 'jet,constitu 0,5,'*' # incomplete' ]]
refused 'No such file' qjets missing.dat --output none.csv
[[ ! -e none.csv && ! -e none.csv.part ]]
refused 'given twice' qjets bad.dat --output ./bad.dat
refused 'given twice' qjets rows.csv.part --output rows.csv
refused 'given twice' events bad.dat --output same.csv --per-jet same.csv

# The next command of a pipe fails too.
gzip -dc "$events" | sed '$s/.*/1 2 3/' >damaged.dat
refused 'event 1' overlay --hard damaged.dat --soft "$events" --collisions 0
mv out partial.dat
refused 'the run that wrote this file failed' filter partial.dat

# A signal marks a file too, and a closed pipe ends the run.
large=$(awk 'BEGIN { for (i = 1; i <= 1500; ++i) print 1, i / 9000, 0, 1.1; print "#END" }')
endless=(qjets - --trees 1 --rigidity 0 --threads 1)
yes "$large" | "$stochjet" "${endless[@]}" >stopped.csv &
until [[ -s stopped.csv ]]; do sleep 0.1; done
kill $!
if wait $!; then false; fi
grep -q '^# incomplete' stopped.csv
yes "$large" | "$stochjet" "${endless[@]}" | head -1 >/dev/null || ((PIPESTATUS[1] != 0))
