#!/usr/bin/env bash
# Installs ROOT, Dask, Pythia and fastjet-contrib from conda-forge into build/, and tests with them.
set -euo pipefail
cd "$(dirname "$0")/.."
if ! command -v micromamba >/dev/null; then
  echo "This needs micromamba: https://mamba.readthedocs.io" >&2
  exit 1
fi

for name in root pythia contrib; do cmake/packages.sh $name; done
tests/run.sh frameworks --tests-regex 'interop/|contrib|pythia'
