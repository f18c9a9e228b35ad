# Figure 1 of the mixture paper, from the file that mixture_table writes.
# usage: gnuplot -c figure1.gp DATA docs/mixture-figure1.svg

data = ARG1
stats data index 0 using 1 name "template" nooutput
stats data index 0 using 2 name "estimate" nooutput
set terminal svg size 900,760 font "sans-serif,13" background "white"
set output ARG2
set multiplot
set xrange [-5:5]
set lmargin 9
set rmargin 2
unset key
set style line 1 linecolor "black" pointtype 7 pointsize 0.5
set style line 2 linecolor "#d55e00" linewidth 2
set style line 3 linecolor "#0072b2" linewidth 2
set bars 0
set pointintervalbox 0

do for [side = 0:1] {
  set size 0.5, 0.4
  set origin 0.5 * side, 0.6
  set title side ? sprintf("(c) The sampler's estimate, χ²/ndof = %.1f", estimate_max) \
                 : sprintf("(a) The control sample's template, χ²/ndof = %.1f", template_max)
  set ylabel "Signal density in η"
  set yrange [0:*]
  set key top left reverse Left samplen 1
  set offsets 0, 0, 0.04, 0
  plot data index 1 using 1:2:3 with yerrorbars linestyle 1 title "True signal particles", \
       data index 2 using 1:(column(2 + side)) with lines linestyle 2 + side notitle
  unset key
  unset offsets

  set size 0.5, 0.28
  set origin 0.5 * side, 0.32
  set title side ? "(d)" : "(b)"
  set ylabel side ? "Estimate / true" : "Template / true"
  set yrange [0:2.5]
  set ytics 0.5
  plot 1 linecolor "gray", data index 1 \
       using 1:(column(4 + side) / $2):(column(4 + side) * $3 / $2**2) with yerrorbars linestyle 1
  set ytics autofreq
}

set size 1, 0.32
set origin 0, 0
set title "(e) The band is a jet of radius 0.4 at η = −2"
set xlabel "η"
set ylabel "Estimate / template − 1"
set yrange [*:*]
set ytics 0.5
set object rectangle from -2.4, graph 0 to -1.6, graph 1 behind fillcolor "#e0e0e0" fillstyle solid noborder
plot 0 linecolor "gray", data index 2 using 1:($3 / $2 - 1) with lines linestyle 3
unset multiplot
