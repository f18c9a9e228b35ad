# Defines stochjet::cuda, for a target with .cu files that include interop/cuda.hpp.

# The oldest that CUDA 13 knows. The driver compiles it on for any later GPU.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75)
endif()
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)

# CMake knows of these from 3.25.2.
foreach(kind STANDARD EXTENSION)
  set(CMAKE_CUDA20_${kind}_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
endforeach()

add_library(stochjet_cuda INTERFACE)
add_library(stochjet::cuda ALIAS stochjet_cuda)
target_compile_options(stochjet_cuda INTERFACE
  $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr --fmad=false>)
target_link_libraries(stochjet_cuda INTERFACE stochjet::stochjet CUDA::cudart_static)
