cmake_minimum_required(VERSION 3.25)
project(stochjet VERSION 0.1.3 LANGUAGES CXX
        DESCRIPTION "Fast, exact Q-jets and pileup filtering for any four-vector type")

option(STOCHJET_EXAMPLES "Build the stochjet command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(STOCHJET_TESTS "Build the tests (needs doctest and FastJet)" OFF)
option(STOCHJET_BENCHMARKS "Build the benchmarks (needs Google Benchmark and FastJet)" OFF)
option(STOCHJET_CUDA "Define stochjet::cuda, and give the command --device cuda (needs nvcc)" OFF)
option(STOCHJET_WERROR "Treat warnings in stochjet's own programs as errors" OFF)

include(GNUInstallDirs)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)

add_library(stochjet INTERFACE)
add_library(stochjet::stochjet ALIAS stochjet)
target_compile_features(stochjet INTERFACE cxx_std_20)
target_include_directories(stochjet INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(stochjet INTERFACE Boost::headers Threads::Threads)
include(cmake/install.cmake)
if(STOCHJET_CUDA)
  include(cmake/cuda.cmake)
endif()

if(STOCHJET_EXAMPLES OR STOCHJET_TESTS OR STOCHJET_BENCHMARKS)
  include(cmake/programs.cmake)
  add_subdirectory(examples)
endif()
if(STOCHJET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(STOCHJET_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
