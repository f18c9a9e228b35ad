#pragma once

// The whole library, but for the opt-in headers: pileup/training.hpp, pileup/model_file.hpp and
// interop/.

#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/cluster/event_clusterer.hpp>
#include <stochjet/cluster/observables.hpp>
#include <stochjet/execution/threads.hpp>
#include <stochjet/kinematics/projections.hpp>
#include <stochjet/mixture/calibration.hpp>
#include <stochjet/mixture/estimated_pdf.hpp>
#include <stochjet/mixture/sampler.hpp>
#include <stochjet/pileup/filter.hpp>
#include <stochjet/statistics/cut_scan.hpp>
#include <stochjet/statistics/pseudo_experiments.hpp>
#include <stochjet/statistics/summary.hpp>
