#!/usr/bin/env bash
# Installs what a benchmark needs, builds it at plain -O2 and runs it.
# usage: run.sh [speed|qjets_table|pileup_table|mixture_table] [OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."
program=speed
if [[ $# -gt 0 && $1 != -* ]]; then
  program=$1
  shift
fi

cmake/packages.sh benchmarks
[[ $program != pileup_table ]] || cmake/packages.sh contrib
cmake --preset benchmarks >/dev/null
cmake --build build/benchmarks --target "$program" >&2
"build/benchmarks/benchmarks/$program" "$@"
