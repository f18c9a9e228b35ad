#pragma once

#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/cluster/event_clusterer.hpp>

// The kernels that the command, the tests and the tables use are compiled once, in kernels_*.cpp.

namespace stochjet::cli {

template <class Distance, class Veto>
using standard = detail::algorithm<Distance, exponential_weight, Veto, keyed_xoshiro>;

template <class Distance>
using standard_with_beam = standard<detail::with_beam<Distance>, no_veto>;

}  // namespace stochjet::cli

namespace stochjet::detail {

extern template class grower<cli::standard<cambridge_aachen, pruning>>;
extern template class grower<cli::standard<kt, pruning>>;
extern template class grower<cli::standard<cambridge_aachen, no_veto>>;
extern template class grower<cli::standard<kt, no_veto>>;
extern template class grower<cli::standard_with_beam<cambridge_aachen>>;
extern template class grower<cli::standard_with_beam<kt>>;
extern template class grower<cli::standard_with_beam<anti_kt>>;

}  // namespace stochjet::detail
