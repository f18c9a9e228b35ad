#!/usr/bin/env bash
# Installs what the tests need, builds them and runs them.
# usage: run.sh [PRESET [CTEST_OPTION...]]
set -euo pipefail
cd "$(dirname "$0")/.."
preset=${1:-tests}

cmake/packages.sh tests
cmake --preset "$preset"
cmake --build "build/$preset" --parallel "$(getconf _NPROCESSORS_ONLN)"
ctest --test-dir "build/$preset" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure "${@:2}"
