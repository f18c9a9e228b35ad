#!/usr/bin/env bash
# Generates the API reference from the headers, as build/api/index.html.
set -euo pipefail
cd "$(dirname "$0")/.."
cmake/packages.sh docs
mkdir -p build
doxygen docs/Doxyfile
echo build/api/index.html
