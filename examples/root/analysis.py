"""Pileup weights and the leading jet's volatility in RDataFrame, as CSV on standard output."""

import argparse
import contextlib
import os
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

# ROOT reads both when it starts, and local Dask workers inherit them.
os.environ.setdefault("EXTRA_CLING_ARGS", "-O2 -mllvm -optimize-regalloc=1")
os.environ["ROOT_INCLUDE_PATH"] = os.pathsep.join(
    filter(None, [str(HERE.parent.parent / "include"), os.environ.get("ROOT_INCLUDE_PATH")])
)

import ROOT

INCLUDE = f'#include "{HERE}/analysis.hpp"'
COLUMNS = ["run", "event", "kept_pt", "volatility"]


def rows_of(frame):
    columns = (
        frame.Define("w", "analysis::pileup_weights(pt, eta, phi, mass, pdgid, charge, vertex)")
        .Define("kept_pt", "Sum(w * pt)")
        .Define("jet", "analysis::leading_cone(w * pt, eta, phi)")
        .Define(
            "volatility",
            "analysis::volatility((w * pt)[jet], eta[jet], phi[jet], (w * mass)[jet], run, event)",
        )
        .AsNumpy(COLUMNS)
    )
    return sorted(zip(*(columns[name].tolist() for name in COLUMNS)))


def in_one_process(files, threads):
    if not ROOT.gInterpreter.Declare(INCLUDE):
        raise SystemExit("analysis.hpp does not compile")
    if threads > 1:
        ROOT.EnableImplicitMT(threads)
    return rows_of(ROOT.RDataFrame("events", files))


def on_dask(files, workers):
    from dask.distributed import Client, LocalCluster

    ROOT.RDF.Distributed.DistributeCppCode(INCLUDE)
    cluster = LocalCluster(n_workers=workers, threads_per_worker=1, dashboard_address=None)
    # Dask draws a progress bar on standard output.
    with cluster, Client(cluster) as client, contextlib.redirect_stdout(sys.stderr):
        return rows_of(ROOT.RDataFrame("events", files, executor=client, npartitions=2 * workers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="from make_input.py")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--threads", type=int, default=1, help="for implicit multithreading")
    mode.add_argument("--dask", type=int, metavar="WORKERS", help="start a local cluster")
    given = parser.parse_args()
    if given.dask:
        rows = on_dask(given.files, given.dask)
    else:
        rows = in_one_process(given.files, given.threads)
    for row in [COLUMNS, *rows]:
        print(*row, sep=",")
