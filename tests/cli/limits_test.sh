#!/usr/bin/env bash
# Endless input, and options past their limits, are refused in little time and memory.
# usage: limits_test.sh STOCHJET SOURCE_DIR
set -euo pipefail
source "$(dirname "$0")/common.sh"
jet=$2/tests/data/cases/plain.dat

# A sanitizer reserves terabytes, so its builds run without the cap.
if (ulimit -v 500000 && "$stochjet" --version) >/dev/null 2>&1; then ulimit -v 500000; fi
ulimit -t 120

rows() { awk -v n="$1" 'BEGIN { for (i = 1; i <= n; ++i) print 1, i / n, 0, 2, 211, 1; print "#END" }'; }
rows 20001 >large.dat
refused 'limit of 20000' qjets large.dat --threads 1
rows 2001 >cubic.dat
refused 'limit of 2000' qjets cubic.dat --rigidity -1 --threads 1
rows 32001 >event.dat
refused 'limit of 32000' events event.dat --threads 1
rows 1000001 | sed 's/ 1$/ 1 0/' >huge.dat
refused 'limit of 1000000' filter huge.dat
refused 'longer than' qjets - --threads 1 < <(tr '\0' 1 </dev/zero)
refused '--trees' qjets "$jet" --trees 10000001
refused '--threads' qjets "$jet" --threads 4097
refused 'limit of 200000000' events cubic.dat --interpretations 100000 --threads 1
