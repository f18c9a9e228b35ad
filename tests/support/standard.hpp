#pragma once

#include <kernels.hpp>

// The two clusterers that most tests use.

namespace test {

using ca_clusterer = stochjet::clusterer<>;
using kt_clusterer = stochjet::clusterer<stochjet::kt>;

inline ca_clusterer ca_at(double rigidity) { return ca_clusterer({}, {.rigidity = rigidity}); }
inline kt_clusterer kt_at(double rigidity) { return kt_clusterer({}, {.rigidity = rigidity}); }

}  // namespace test
