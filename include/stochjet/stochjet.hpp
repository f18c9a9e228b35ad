#pragma once

// The whole library, but for the opt-in headers of interop/.

#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/execution/threads.hpp>
#include <stochjet/kinematics/projections.hpp>
#include <stochjet/statistics/summary.hpp>
