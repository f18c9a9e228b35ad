#pragma once

#include <functional>

namespace bench {

/// The most that a job holds at once through `operator new`.
double peak_heap_bytes(const std::function<void()>& work);

}  // namespace bench
