#!/usr/bin/env bash
# Installs what the benchmarks need, builds them at plain -O2 and runs them.
# usage: run.sh [GOOGLE_BENCHMARK_OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."

cmake/packages.sh benchmarks
cmake --preset benchmarks >/dev/null
cmake --build build/benchmarks --target speed
build/benchmarks/benchmarks/speed "$@"
