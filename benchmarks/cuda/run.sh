#!/usr/bin/env bash
# Checks the GPU's trees against the CPU's, and then times them. It needs nothing but nvcc.
# usage: [STOCHJET_SAMPLES=FOLDER] run.sh
set -euo pipefail
cd "$(dirname "$0")/../.."
mkdir -p build/cuda
flags=(-std=c++20 -O2 -arch=native --expt-relaxed-constexpr --fmad=false -Iinclude -Ibenchmarks)

nvcc "${flags[@]}" tests/device/cuda_test.cu -o build/cuda/checks
build/cuda/checks examples/data
nvcc "${flags[@]}" benchmarks/cuda/trees.cu -o build/cuda/trees
for name in qcd7_cells qcd14_particles; do
  printf '%s: ' "$name"
  if [[ -n ${STOCHJET_SAMPLES:-} ]]; then
    gzip -dc "$STOCHJET_SAMPLES/$name.dat.gz" | build/cuda/trees
  else
    build/cuda/trees <"examples/data/$name.dat"
  fi
done
