#!/usr/bin/env bash
# Installs the build, and compiles and runs an example against that copy alone.
# usage: install_test.sh SOURCE_DIR BUILD_DIR COMPILER
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$2" --prefix "$work/prefix" >/dev/null
"$work/prefix/bin/stochjet" --version

cp "$1/examples/one_jet.cpp" "$1/examples/example_jet.hpp" "$work"
cat >"$work/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)
find_package(stochjet 0.1 REQUIRED)
add_executable(one_jet one_jet.cpp)
target_link_libraries(one_jet PRIVATE stochjet::stochjet)
END
cmake -S "$work" -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CXX_COMPILER="$3"
cmake --build "$work/build"
"$work/build/one_jet" | grep '^volatility 0\.0[6-9]'
