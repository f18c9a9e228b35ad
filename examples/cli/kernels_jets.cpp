#include "kernels.hpp"

namespace stochjet::detail {

template class grower<cli::standard<cambridge_aachen, pruning>>;
template class grower<cli::standard<kt, pruning>>;
template class grower<cli::standard<cambridge_aachen, no_veto>>;
template class grower<cli::standard<kt, no_veto>>;

}  // namespace stochjet::detail
