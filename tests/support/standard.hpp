#pragma once

#include <stochjet/cluster/clusterer.hpp>

// The two clusterers that most tests use. Their kernels are compiled once, in standard.cpp.

namespace test {

using ca_clusterer = stochjet::clusterer<>;
using kt_clusterer = stochjet::clusterer<stochjet::kt>;

inline ca_clusterer ca_at(double rigidity) { return ca_clusterer({}, {.rigidity = rigidity}); }
inline kt_clusterer kt_at(double rigidity) { return kt_clusterer({}, {.rigidity = rigidity}); }

template <class Distance>
using standard_algorithm = stochjet::detail::algorithm<Distance, stochjet::exponential_weight,
                                                       stochjet::pruning, stochjet::keyed_xoshiro>;

}  // namespace test

extern template class stochjet::detail::grower<
    test::standard_algorithm<stochjet::cambridge_aachen>>;
extern template class stochjet::detail::grower<test::standard_algorithm<stochjet::kt>>;
