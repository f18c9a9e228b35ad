"""Writes the events that `stochjet overlay` prints as a tree of columns, for analysis.py."""

import argparse
import sys

import numpy as np
import ROOT

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("output", help="a new ROOT file")
parser.add_argument("--run", type=int, default=1)
given = parser.parse_args()

with ROOT.TFile.Open(given.output, "NEW") as file:
    tree = ROOT.TTree("events", "")
    tree.SetAutoFlush(2)  # Threads and workers share a file by its clusters.
    run, event = np.array([given.run], np.uint64), np.zeros(1, np.uint64)
    tree.Branch("run", run, "run/l")
    tree.Branch("event", event, "event/l")
    columns = {name: ROOT.std.vector["float"]() for name in ["pt", "eta", "phi", "mass"]}
    columns |= {name: ROOT.std.vector["int"]() for name in ["pdgid", "charge", "vertex"]}
    for name, column in columns.items():
        tree.Branch(name, column)

    for text in sys.stdin.read().split("#END")[:-1]:
        px, py, pz, e, *tags = np.loadtxt(text.splitlines(), ndmin=2, unpack=True)
        pt = np.hypot(px, py)
        mass = np.sqrt(np.maximum(0, e**2 - pt**2 - pz**2))
        values = [pt, np.arcsinh(pz / pt), np.arctan2(py, px), mass, *np.int32(tags)]
        for column, numbers in zip(columns.values(), values):
            column.swap(type(column)(numbers.tolist()))
        tree.Fill()
        event += 1
    file.WriteObject(tree, "events")
