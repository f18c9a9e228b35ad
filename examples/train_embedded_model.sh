#!/usr/bin/env bash
# Trains the model that the library embeds, on the first half of each sample.
# usage: train_embedded_model.sh STOCHJET SAMPLES_FOLDER
set -euo pipefail
model=$("$1" train --hard "$2"/{ttbar14,dijet14,ww14_events}.dat.gz --soft "$2/minbias14.dat.gz" \
          --share 0.5 --name "particle-level Pythia 8.312 at 14 TeV")
printf '// Written by examples/train_embedded_model.sh.\nR"(%s\n)"\n' "$model" \
  >"$(dirname "$0")/../include/stochjet/pileup/particle_level_pythia.inc"
