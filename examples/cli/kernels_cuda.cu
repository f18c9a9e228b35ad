#include <stochjet/interop/cuda.hpp>
#include "kernels.hpp"

namespace stochjet {

#define STOCHJET_LAUNCH(...) \
  template void cuda_device::launch(const detail::grow_job<__VA_ARGS__>&, std::size_t) const

STOCHJET_LAUNCH(cli::standard<cambridge_aachen, pruning>);
STOCHJET_LAUNCH(cli::standard<kt, pruning>);
STOCHJET_LAUNCH(cli::standard<cambridge_aachen, no_veto>);
STOCHJET_LAUNCH(cli::standard<kt, no_veto>);
STOCHJET_LAUNCH(cli::standard_with_beam<cambridge_aachen>);
STOCHJET_LAUNCH(cli::standard_with_beam<kt>);

}  // namespace stochjet
