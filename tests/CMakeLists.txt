find_package(doctest REQUIRED)
find_package(FastJet REQUIRED)
find_package(range-v3 REQUIRED)

add_library(test_support STATIC
  support/jets.cpp support/main.cpp support/reference.cpp support/standard.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PRIVATE STOCHJET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC stochjet_tables doctest::doctest range-v3::range-v3)

function(stochjet_test path)
  get_filename_component(name ${path} NAME)
  add_executable(${name}_test ${path}_test.cpp)
  target_link_libraries(${name}_test PRIVATE ${ARGN} test_support)
  add_test(NAME ${path} COMMAND ${name}_test)
  set_tests_properties(${path} PROPERTIES TIMEOUT 900)
endfunction()

stochjet_test(simd/math)
stochjet_test(random/rng)
stochjet_test(kinematics/input FastJet::tools)
stochjet_test(execution/threads)
stochjet_test(statistics/summary)
stochjet_test(cluster/awkward_input)
stochjet_test(cluster/bad_policy)
stochjet_test(cluster/batch)
stochjet_test(cluster/classical FastJet::tools)
stochjet_test(cluster/exact_builtin)
stochjet_test(cluster/exact_own)
stochjet_test(cluster/large_jet)
stochjet_test(cluster/property)
stochjet_test(cluster/reproducibility)
stochjet_test(cluster/weight_profile)
stochjet_test(interop/range_v3)
stochjet_test(cli/table_reader)

add_test(NAME cli/command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cli/command_test.sh
         $<TARGET_FILE:stochjet_cli> ${PROJECT_SOURCE_DIR})

foreach(name IN LISTS stochjet_examples)
  add_test(NAME examples/${name} COMMAND example_${name})
endforeach()

include(build/checks.cmake)
