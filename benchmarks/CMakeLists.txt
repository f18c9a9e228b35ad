find_package(benchmark REQUIRED)
find_package(CLI11 2 REQUIRED)
find_package(FastJet REQUIRED)
find_package(range-v3 REQUIRED)

add_library(benchmark_support STATIC samples.cpp pileup/puppi.cpp)
target_compile_definitions(benchmark_support PUBLIC STOCHJET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(benchmark_support PUBLIC stochjet_kernels)

add_executable(speed harness.cpp heap.cpp built_in.cpp ensemble.cpp own_policies.cpp plugin.cpp
                     sizes.cpp threads.cpp mixture/speed.cpp pileup/speed.cpp)
target_link_libraries(speed PRIVATE
  benchmark_support benchmark::benchmark FastJet::tools range-v3::range-v3)

add_executable(qjets_table qjets/groomers.cpp qjets/precision.cpp qjets/table.cpp)
target_link_libraries(qjets_table PRIVATE benchmark_support)

add_executable(trees root/trees.cpp)
target_link_libraries(trees PRIVATE stochjet::stochjet)

if(STOCHJET_CUDA)
  add_executable(cuda_trees cuda/trees.cu)
  target_link_libraries(cuda_trees PRIVATE stochjet::cuda)
endif()

add_executable(mixture_table mixture/table.cpp)
target_link_libraries(mixture_table PRIVATE benchmark_support)

if(STOCHJET_CONTRIB_PREFIX)
  add_executable(pileup_table
    pileup/fastjet_methods.cpp pileup/methods.cpp pileup/scores.cpp pileup/table.cpp)
  target_link_libraries(pileup_table PRIVATE benchmark_support CLI11::CLI11)
  stochjet_link_contrib(pileup_table)
else()
  message(STATUS "No fastjet-contrib, and so no pileup_table; see cmake/packages.sh")
endif()
