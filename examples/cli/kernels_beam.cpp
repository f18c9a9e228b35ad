#include "kernels.hpp"

namespace stochjet::detail {

template class grower<cli::standard_with_beam<cambridge_aachen>>;
template class grower<cli::standard_with_beam<kt>>;
template class grower<cli::standard_with_beam<anti_kt>>;

}  // namespace stochjet::detail
