#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that a job needs and the machine lacks.
# usage: packages.sh command|tests|benchmarks|ci
set -euo pipefail

command=(g++ cmake ninja-build libboost-dev libcli11-dev libeigen3-dev librange-v3-dev zlib1g-dev
         libfastjet-dev libfastjettools-dev)
case "${1:-}" in
  command) wanted=("${command[@]}") ;;
  tests) wanted=("${command[@]}" doctest-dev) ;;
  benchmarks) wanted=("${command[@]}" libbenchmark-dev) ;;
  ci) wanted=("${command[@]}" doctest-dev libbenchmark-dev git
              clang libclang-rt-dev clang-tidy clang-format-19) ;;
  *) echo "usage: $0 command|tests|benchmarks|ci" >&2; exit 2 ;;
esac

if ! command -v apt-get >/dev/null; then
  echo "There is no apt-get here; going on as if the equivalents of these are installed:" >&2
  echo "  ${wanted[*]}" >&2
  exit 0
fi

missing=()
for package in "${wanted[@]}"; do
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
    missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing ${missing[*]}" >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
