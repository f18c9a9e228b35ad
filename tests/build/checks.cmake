# Tests of how the library compiles, links and installs.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*)
list(FILTER headers INCLUDE REGEX "\\.h(pp)?$")
# kernels_cuda.cu includes this one first.
list(FILTER headers EXCLUDE REGEX "cuda\\.hpp$")
if(NOT TARGET optional::TBB)
  list(FILTER headers EXCLUDE REGEX "tbb\\.hpp$")
endif()
add_library(each_header INTERFACE)
target_sources(each_header INTERFACE
  FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include FILES ${headers})
target_link_libraries(each_header INTERFACE stochjet::stochjet Eigen3::Eigen FastJet::tools
                      range-v3::range-v3 $<TARGET_NAME_IF_EXISTS:optional::TBB>)
set_target_properties(each_header PROPERTIES VERIFY_INTERFACE_HEADER_SETS ON)
add_test(NAME build/each_header_alone COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}
         --target each_header_verify_interface_header_sets)

add_executable(right_policy build/wrong_policy.cpp)
target_link_libraries(right_policy PRIVATE stochjet::stochjet)
add_library(wrong_policy OBJECT EXCLUDE_FROM_ALL build/wrong_policy.cpp)
target_link_libraries(wrong_policy PRIVATE stochjet::stochjet)
target_compile_definitions(wrong_policy PRIVATE STOCHJET_WRONG)
set_target_properties(wrong_policy PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME build/wrong_policy
         COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target wrong_policy)
set_tests_properties(build/wrong_policy PROPERTIES PASS_REGULAR_EXPRESSION "distance_policy")
set_tests_properties(build/each_header_alone build/wrong_policy PROPERTIES RUN_SERIAL ON)

add_test(NAME build/install COMMAND ${CMAKE_CURRENT_LIST_DIR}/install_test.sh
         ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})

add_test(NAME build/snippets COMMAND ${CMAKE_CURRENT_LIST_DIR}/snippets_test.sh
         ${PROJECT_SOURCE_DIR})

include(CheckSourceRuns)
check_source_runs(CXX "int main() { return !__builtin_cpu_supports(\"avx2\"); }" STOCHJET_HAS_AVX2)
if(STOCHJET_HAS_AVX2)
  set(flags_plain -O0)
  set(flags_avx2 -O0 -mavx2)
  set(flags_not_inlined -O2 -fno-inline)
  foreach(part avx2 plain not_inlined)
    add_library(part_${part} OBJECT build/mixed_link_part.cpp)
    target_link_libraries(part_${part} PRIVATE stochjet::stochjet)
    target_compile_definitions(part_${part} PRIVATE STOCHJET_PART=${part})
    target_compile_options(part_${part} PRIVATE ${flags_${part}})
  endforeach()
  stochjet_test(build/mixed_link part_avx2 part_plain part_not_inlined)
endif()
