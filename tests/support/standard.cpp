#include "support/standard.hpp"

template class stochjet::detail::grower<test::standard_algorithm<stochjet::cambridge_aachen>>;
template class stochjet::detail::grower<test::standard_algorithm<stochjet::kt>>;
