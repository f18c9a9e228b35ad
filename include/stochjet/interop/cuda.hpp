#pragma once

#include <cuda_runtime_api.h>
#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <stochjet/cluster/clusterer.hpp>
#include <stochjet/cluster/detail/device_batch.hpp>
#include <stochjet/error.hpp>
#include <stochjet/execution/threads.hpp>

#if defined(__CUDACC__) && !defined(__CUDACC_RELAXED_CONSTEXPR__)
#error "stochjet needs nvcc's --expt-relaxed-constexpr and --fmad=false"
#endif

namespace stochjet {
namespace detail {

inline void check_cuda(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();
  throw device_error(message("CUDA failed while ", doing, ": ", cudaGetErrorString(status)));
}

/// Makes a GPU the calling thread's own for a while.
class current_gpu {
 public:
  explicit current_gpu(int ordinal) {
    check_cuda(cudaGetDevice(&before_), "looking for a GPU");
    check_cuda(cudaSetDevice(ordinal), "selecting the GPU");
  }

  current_gpu(const current_gpu&) = delete;
  current_gpu& operator=(const current_gpu&) = delete;
  ~current_gpu() { cudaSetDevice(before_); }

 private:
  int before_ = 0;
};

#ifdef __CUDACC__
inline constexpr unsigned block_threads = 128;

/// With IEEE rounding, the first term is 0 and the second 1. They are taken at run time, since nvcc
/// has no macro that tells of --fmad or --use_fast_math.
struct rounding_probe {
  float above_one = 1 + 0x1p-12F;
  float its_square = 1 + 0x1p-11F;
  float subnormal = 0x1p-130F;

  __device__ bool is_exact() const {
    return above_one * above_one - its_square == 0 && subnormal * above_one > 0;
  }
};

template <class Job>
__global__ void __launch_bounds__(block_threads)
    run_job(const __grid_constant__ Job job, std::size_t count, rounding_probe probe,
            int* inexact) {
  const std::size_t thread = std::size_t{blockIdx.x} * block_threads + threadIdx.x;
  if (!probe.is_exact()) {
    *inexact = 1;
  } else if (thread < count) {
    job(thread);
  }
}
#endif

}  // namespace detail

/// Runs a batch on an NVIDIA GPU. Every call throws `device_error` if CUDA fails.
struct cuda_device {
  int ordinal = 0;
  /// About the most GPU memory to use, in bytes. 0 means half of what is free, up to 16 GiB.
  std::size_t memory = 0;
  threads host{};  ///< For the work that stays on the CPU.

  std::size_t concurrency() const { return host.concurrency(); }

  void operator()(std::size_t count, const std::function<void(std::size_t)>& task) const {
    host(count, task);
  }

  std::size_t memory_budget() const {
    const detail::current_gpu gpu(ordinal);
    std::size_t free = 0;
    std::size_t total = 0;
    detail::check_cuda(cudaMemGetInfo(&free, &total), "asking for the free memory");
    return memory > 0 ? memory : std::min(free / 2, std::size_t{16} << 30);
  }

  std::shared_ptr<void> allocate(std::size_t bytes) const {
    const detail::current_gpu gpu(ordinal);
    void* block = nullptr;
    detail::check_cuda(cudaMalloc(&block, bytes), "allocating memory");
    return {block, cudaFree};
  }

  void copy(void* to, const void* from, std::size_t bytes) const {
    const detail::current_gpu gpu(ordinal);
    detail::check_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying");
  }

  /// Only nvcc compiles it. A file for another compiler links to an explicit instantiation.
  template <class Job>
  void launch(const Job& job, std::size_t count) const;
};

#ifdef __CUDACC__
template <class Job>
void cuda_device::launch(const Job& job, std::size_t count) const {
  const detail::current_gpu gpu(ordinal);
  const detail::device_array<int, cuda_device> inexact(*this, std::vector<int>{0});
  const auto blocks = static_cast<unsigned>((count - 1) / detail::block_threads + 1);
  detail::run_job<<<blocks, detail::block_threads>>>(job, count, {}, inexact.data());
  detail::check_cuda(cudaGetLastError(), "starting a kernel");
  detail::check_cuda(cudaStreamSynchronize(nullptr), "running a kernel");
  if (inexact.fetch()[0] != 0) {
    throw device_error("the GPU code must be compiled with --fmad=false, and no --use_fast_math");
  }
}
#endif

}  // namespace stochjet
