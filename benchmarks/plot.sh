#!/usr/bin/env bash
# Draws time against size and against rigidity, from what run.sh printed.
# usage: plot.sh <OUTPUT_OF_RUN >docs/performance.svg
set -euo pipefail
results=$(cat)

# Prints x, our time and the pruner's for the benchmarks whose names match; x follows the colon.
points() {
  awk -v wanted="$1" '
    function counter(name,  text) {
      match($0, " " name "=[^ ]+")
      text = substr($0, RSTART + length(name) + 2, RLENGTH - length(name) - 2)
      return text * (text ~ /k$/ ? 1e3 : text ~ /M$/ ? 1e6 : 1)
    }
    $1 ~ wanted && $1 !~ /:(-|0\/|inf)/ {
      split($1, parts, /[:\/]/)
      print ($1 ~ /^default/ ? 0.1 : parts[2]), counter("tree_us"), counter("pruner_us")
    }' <<<"$results" | sort -g
}
by_rigidity() { points "^(rigidity:[^/]*|default/width:16)/$1/"; }

gnuplot <<END
\$sizes << DATA
$(points '^size:')
DATA
\$cells << DATA
$(by_rigidity qcd7_cells)
DATA
\$particles << DATA
$(by_rigidity qcd14_particles)
DATA
\$pileup << DATA
$(by_rigidity w14_pileup140)
DATA
set terminal svg size 900,420 font "sans-serif,13" background "white"
set multiplot layout 1,2
set logscale xy
set format y "10^{%T}"
set ylabel "Time, µs"
set key top left reverse Left
set xlabel "Constituents"
plot \$sizes using 1:3 with lines dashtype 2 linewidth 2 linecolor "black" title "fastjet::Pruner", \
     \$sizes using 1:2 with linespoints pointtype 7 pointsize 0.6 linewidth 2 linecolor "#0072b2" title "One tree"
set xlabel "Rigidity"
set yrange [0.3:1e5]
colours = "#d55e00 #0072b2 #009e73"
names = "cells particles pileup"
plot for [i = 1:3] "$".word(names, i) using 1:2 with linespoints pointtype 7 pointsize 0.6 \
       linewidth 2 linecolor rgb word(colours, i) title word(names, i), \
     for [i = 1:3] "$".word(names, i) using 1:3 with lines dashtype 2 linewidth 2 \
       linecolor rgb word(colours, i) notitle
unset multiplot
END
