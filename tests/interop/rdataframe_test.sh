#!/usr/bin/env bash
# The RDataFrame example gives the same bits in one thread, in several, and on Dask.
# usage: rdataframe_test.sh STOCHJET SOURCE_DIR
set -euo pipefail
source "$(dirname "$0")/../cli/common.sh"
examples=$2/examples

for run in 1 2; do
  "$stochjet" overlay --hard "$examples/data/ttbar14.dat.gz" --soft "$examples/data/minbias14.dat.gz" \
    --collisions 40 | tee events.dat | python "$examples/root/make_input.py" --run $run run$run.root
done
analyse() { python "$examples/root/analysis.py" "$@"; }
analyse run1.root run2.root >one.csv
analyse run2.root run1.root --threads 2 | cmp - one.csv
analyse run1.root run2.root --dask 2 | cmp - one.csv

# The runs hold the same events: their weights agree, with the command's too, and their trees do not.
[[ $(wc -l <one.csv) == 17 && $(cut -d, -f3 one.csv | sort -u | wc -l) == 9 ]]
[[ $(cut -d, -f4 one.csv | sort -u | wc -l) == 17 ]]
kept=$("$stochjet" filter events.dat | awk '/#END/ && !n++ { print s } { s += sqrt($1^2 + $2^2) }')
awk -F, -v kept="$kept" 'NR == 2 { exit !($3 > 0.999 * kept && $3 < 1.001 * kept) }' one.csv

# A macro at ROOT's prompt.
sed 's/int main()/void one_jet()/' "$examples/one_jet.cpp" >one_jet.C
ROOT_INCLUDE_PATH=$2/include:$examples root -l -b -q one_jet.C >out
grep -q '^volatility 0\.0[6-9]' out
