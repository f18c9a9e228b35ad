#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that a job needs and the machine lacks.
# `contrib`, `pythia` and `root` are optional, and come from conda-forge into a folder of build/.
# usage: packages.sh command|tests|benchmarks|ci|docs|contrib|pythia|root
set -euo pipefail

# usage: from_conda_forge NAME HEADER PACKAGE...
from_conda_forge() {
  local prefix
  prefix=$(realpath "$(dirname "$0")/..")/build/$1
  [[ ! -e $prefix/include/$2 ]] || exit 0
  if ! command -v micromamba >/dev/null; then
    echo "To build what needs $3, install micromamba, or give CMake your own copy's prefix as" >&2
    echo "STOCHJET_${1^^}_PREFIX." >&2
    exit 0
  fi
  exec micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "${@:3}"
}

command=(g++ cmake ninja-build libboost-dev libcli11-dev libeigen3-dev librange-v3-dev zlib1g-dev
         libfastjet-dev libfastjettools-dev libhepmc3-dev gnuplot-nox)
tests=(doctest-dev libclhep-dev libtbb-dev git pkgconf)
case "${1:-}" in
  command) wanted=("${command[@]}") ;;
  tests) wanted=("${command[@]}" "${tests[@]}") ;;
  benchmarks) wanted=("${command[@]}" libbenchmark-dev) ;;
  ci) wanted=("${command[@]}" "${tests[@]}" libbenchmark-dev doxygen
              clang libclang-rt-dev clang-tidy clang-format-19) ;;
  docs) wanted=(doxygen) ;;
  contrib)
    from_conda_forge contrib fastjet/contrib/SoftKiller.hh fastjet-contrib fastjet-contrib-devel ;;
  root)
    from_conda_forge root TLorentzVector.h root_base root_cxx_standard=20 libboost-headers dask ;;
  pythia) from_conda_forge pythia Pythia8/Pythia.h pythia8 ;;
  *) echo "usage: $0 command|tests|benchmarks|ci|docs|contrib|pythia|root" >&2; exit 2 ;;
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
