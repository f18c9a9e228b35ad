#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that a job needs and the machine lacks.
# `contrib` puts conda-forge's fastjet-contrib, which Debian lacks, in build/contrib.
# usage: packages.sh command|tests|benchmarks|contrib|ci
set -euo pipefail

command=(g++ cmake ninja-build libboost-dev libcli11-dev libeigen3-dev librange-v3-dev zlib1g-dev
         libfastjet-dev libfastjettools-dev)
case "${1:-}" in
  command) wanted=("${command[@]}") ;;
  tests) wanted=("${command[@]}" doctest-dev) ;;
  benchmarks) wanted=("${command[@]}" libbenchmark-dev) ;;
  ci) wanted=("${command[@]}" doctest-dev libbenchmark-dev git
              clang libclang-rt-dev clang-tidy clang-format-19) ;;
  contrib)
    prefix=$(realpath "$(dirname "$0")/..")/build/contrib
    [[ ! -e $prefix/include/fastjet/contrib/SoftKiller.hh ]] || exit 0
    if ! command -v micromamba >/dev/null; then
      echo "pileup_table needs fastjet-contrib. Install micromamba, or give CMake your own copy's" >&2
      echo "prefix as STOCHJET_CONTRIB_PREFIX." >&2
      exit 0
    fi
    exec micromamba create -y -q -p "$prefix" --override-channels -c conda-forge \
      fastjet-contrib fastjet-contrib-devel ;;
  *) echo "usage: $0 command|tests|benchmarks|contrib|ci" >&2; exit 2 ;;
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
