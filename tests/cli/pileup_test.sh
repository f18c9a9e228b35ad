#!/usr/bin/env bash
# The subcommands overlay, filter, train and mixture.
# usage: pileup_test.sh STOCHJET SOURCE_DIR
set -euo pipefail
source "$(dirname "$0")/common.sh"
hard=$2/examples/data/ttbar14.dat.gz
soft=$2/examples/data/minbias14.dat.gz
both=(--hard "$hard" --soft "$soft")

# An overlay has seven columns, and is the same for the same seed.
"$stochjet" overlay "${both[@]}" --collisions 6 >events.dat
[[ $(grep -c '#END' events.dat) == 8 && $(awk '!/#/ { print NF }' events.dat | sort -u) == 7 ]]
[[ $(awk '!/#/ { print $7 }' events.dat | sort -nu | xargs) == '-1 0 1 2 3 4 5 6' ]]
"$stochjet" overlay "${both[@]}" --collisions 6 | cmp - events.dat
[[ $("$stochjet" overlay "${both[@]}" --collisions 6 --seed 1 | cksum) != "$(cksum <events.dat)" ]]

# One weight for each particle, in order; the filtered rows are those with a weight.
"$stochjet" filter events.dat --weights >weights.csv
[[ $(head -n 1 weights.csv) == event,particle,weight ]]
awk '/#END/ { ++event; i = 0; next } { print event + 0 "," i++ }' events.dat >places
tail -n +2 weights.csv | cut -d, -f1,2 | cmp - places
"$stochjet" filter - <events.dat >filtered.dat
[[ $(grep -vc '#' filtered.dat) == $(tail -n +2 weights.csv | grep -vc ',0$') ]]

# A header may reorder the columns, and an event column may stand for #END.
awk 'BEGIN { print "Vertex;Event;E;px;py;pz;Charge;PDG id" } /#END/ { ++event; next }
     { print $7 ";" event + 0 ";" $4 ";" $1 ";" $2 ";" $3 ";" $6 ";" $5 }' events.dat >saved.csv
"$stochjet" filter saved.csv --weights | cmp - weights.csv

# With no pileup, and with no tracks, events come out as they went in.
"$stochjet" overlay "${both[@]}" --collisions 0 >clean.dat
"$stochjet" filter clean.dat | cmp - clean.dat
awk '$6 == 0 || /#/' events.dat >neutral.dat
"$stochjet" filter neutral.dat 2>err | grep -v '^# no tracks' | cmp - neutral.dat
grep -q 'event 7 has no charged particle' err

awk '!/#/ { for (i = 1; i <= 4; ++i) $i *= 1000 } 1' events.dat >mev.dat
refused 'in MeV?' filter mev.dat
[[ $(grep -c '#END' out) == 8 ]]
[[ $("$stochjet" filter mev.dat --unit mev --weights | wc -l) == $(wc -l <weights.csv) ]]
awk '!/#/ { $7 = -1 } 1' events.dat >lost.dat
refused 'have no vertex' filter lost.dat
refused 'px py pz E pdgid charge vertex' filter "$hard"
sed '3s/[^ ]*$/-2/' events.dat >bad.dat
refused 'event 0, line 3: field 7, "-2", is not a vertex' filter bad.dat --weights
[[ $(cut -d, -f1 out | uniq | xargs) == 'event 1 2 3 4 5 6 7 # incomplete:'* ]]
if "$stochjet" filter events.dat >/dev/full 2>err; then false; fi
grep -q 'No space left' err

# A trained model is used, and a failed training leaves the old file alone.
quick=(--overlays 8 --collisions 20 --epochs 1)
"$stochjet" train "${both[@]}" "${quick[@]}" --name 'my model' --output model.txt
"$stochjet" train "${both[@]}" "${quick[@]}" --name 'my model' | cmp - model.txt
"$stochjet" filter events.dat --model model.txt --weights >own.csv
[[ $(wc -l <own.csv) == $(wc -l <weights.csv) && $(cksum <own.csv) != $(cksum <weights.csv) ]]
refused 'no events' train --hard /dev/null --soft "$soft" --output model.txt
refused 'in MeV?' train --hard mev.dat --soft mev.dat "${quick[@]}" --output model.txt
grep -q 'my model' model.txt
head -n 40 model.txt >cut.txt
refused 'cut.txt: line 41: the file ends early' filter events.dat --model cut.txt

# The mixture's fraction falls as background is added.
controls=(--signal "$hard" --background "$soft" --iterations 100)
mean_fraction() { "$stochjet" mixture "$@" "${controls[@]}" 2>err | tee rows.csv | awk -F, 'NR > 1 { s += $2 } END { printf "%d", 100 * s / (NR - 1) }'; }
(($(mean_fraction clean.dat) > 70))
grep -q '^event,signal_fraction,signal_fraction_error,' rows.csv
for update in dirichlet share em; do
  fraction=$(mean_fraction events.dat --update $update)
  ((fraction > 20 && fraction < 50))
done
(($(mean_fraction "$soft") < 25))
grep -qE '^[0-9]+,[^,]+,0\.[0-9]+,' rows.csv
if grep -qi nan rows.csv; then false; fi
refused 'in one unit?' mixture mev.dat "${controls[@]}"
printf '#END\n' >empty.dat
refused 'event 0: there are no observations' mixture empty.dat "${controls[@]}"
refused 'the signal sample has no particles' mixture events.dat --signal empty.dat --background "$soft"
