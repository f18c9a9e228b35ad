find_package(benchmark REQUIRED)
find_package(FastJet REQUIRED)
find_package(range-v3 REQUIRED)

add_executable(qjets_benchmark harness.cpp built_in.cpp own_policies.cpp threads.cpp)
target_compile_definitions(qjets_benchmark PRIVATE STOCHJET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(qjets_benchmark PRIVATE
  stochjet_tables benchmark::benchmark FastJet::tools range-v3::range-v3)
