#!/usr/bin/env bash
# Builds and runs an example outside the checkout, by each way of getting the library.
# usage: install_test.sh SOURCE_DIR BUILD_DIR COMPILER
set -euo pipefail
source=$1
export CXX=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work"
cp "$source"/examples/{one_jet.cpp,example_jet.hpp,qjets_plugin.cpp} .

check() { "$1" | grep '^volatility 0\.0[6-9]'; }

# usage: with_cmake NAME LINES_THAT_GET_STOCHJET [CMAKE_OPTION...]
with_cmake() {
  mkdir "$1"
  cat >"$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)
enable_testing()
$2
add_executable(one_jet ../one_jet.cpp)
target_link_libraries(one_jet PRIVATE stochjet::stochjet)
END
  cmake -S "$1" -B "$1/build" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}" >/dev/null
  cmake --build "$1/build"
  check "$1/build/one_jet"
  # Nothing else is compiled, no flag of ours is used, and no optional package is looked for.
  [[ $(grep -c '"command"' "$1/build/compile_commands.json") == 1 ]]
  if grep -E -e ' -W| -O' "$1/build/compile_commands.json"; then false; fi
  if grep -iE '^[^#/]*(fastjet|hepmc|eigen|doctest|cli11|range-v3|tbb|cpack_binary).*=' "$1/build/CMakeCache.txt"; then false; fi
  ctest --test-dir "$1/build" --show-only | grep -q 'Total Tests: 0'
}

cmake --install "$2" --prefix installed >/dev/null
installed/bin/stochjet --version
with_cmake found 'find_package(stochjet 0.1 REQUIRED)' -DCMAKE_PREFIX_PATH="$work/installed"

cmake -S "$source" -B headers_only -G Ninja -DSTOCHJET_EXAMPLES=OFF >/dev/null
cpack --config headers_only/CPackConfig.cmake -B archive >/dev/null
mkdir unpacked
tar -xf archive/stochjet-*.tar.gz -C unpacked --strip-components 1
with_cmake archived 'find_package(stochjet 0.1 REQUIRED)' -DCMAKE_PREFIX_PATH="$work/unpacked"

git init -q repository
cp -r "$source"/{CMakeLists.txt,CITATION.cff,LICENSE,cmake,include} repository
git -C repository add .
git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm copy
with_cmake fetched "include(FetchContent)
FetchContent_Declare(stochjet GIT_REPOSITORY file://$work/repository
                     GIT_TAG $(git -C repository rev-parse HEAD))
FetchContent_MakeAvailable(stochjet)"

with_cmake nested "add_subdirectory(\"$source\" stochjet)"

read -ra flags < <(PKG_CONFIG_PATH=unpacked/share/pkgconfig pkg-config --cflags --libs stochjet)
"$CXX" -std=c++20 one_jet.cpp "${flags[@]}" -o configured
check ./configured

"$CXX" -std=c++20 -I "$source/include" one_jet.cpp -o bare
check ./bare

"$CXX" -std=c++20 -I installed/include qjets_plugin.cpp -lfastjet -o plugin
check ./plugin
