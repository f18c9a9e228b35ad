# Tests against the packages that are installed, of those that users may do without.

if(TARGET optional::CLHEP)
  stochjet_test(interop/clhep optional::CLHEP FastJet::tools)
endif()

if(TARGET optional::HepMC3)
  stochjet_test(interop/hepmc optional::HepMC3)
endif()

# TSan cannot see the synchronisation inside a TBB that was built without it.
if(TARGET optional::TBB AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  stochjet_test(interop/tbb optional::TBB)
endif()

if(STOCHJET_CONTRIB_PREFIX)
  stochjet_test(cluster/contrib)
endif()
if(TARGET contrib_test)
  stochjet_link_contrib(contrib_test)
endif()

if(STOCHJET_PYTHIA_PREFIX)
  stochjet_test(interop/pythia ${CMAKE_DL_LIBS})
endif()
if(TARGET pythia_test)
  stochjet_link_prefix(pythia_test ${STOCHJET_PYTHIA_PREFIX} Pythia8 pythia8)
endif()

if(TARGET pythia_samples)
  add_test(NAME examples/pythia_samples COMMAND sh -c
           "$<TARGET_FILE:pythia_samples> w --count 3 | $<TARGET_FILE:stochjet_cli> qjets -")
  set_tests_properties(examples/pythia_samples PROPERTIES PASS_REGULAR_EXPRESSION "\n2,[0-9]+,")
endif()

if(STOCHJET_ROOT_PREFIX)
  stochjet_test(interop/root -L${STOCHJET_ROOT_PREFIX}/lib Core GenVector Physics ROOTVecOps)
  # ROOT's headers have no folder of their own, and share one with another Boost.
  target_compile_options(root_test PRIVATE -idirafter${STOCHJET_ROOT_PREFIX}/include)
  target_link_options(root_test PRIVATE LINKER:-rpath,${STOCHJET_ROOT_PREFIX}/lib)
  add_test(NAME interop/rdataframe COMMAND micromamba run -p ${STOCHJET_ROOT_PREFIX}
           ${CMAKE_CURRENT_SOURCE_DIR}/interop/rdataframe_test.sh
           $<TARGET_FILE:stochjet_cli> ${PROJECT_SOURCE_DIR})
endif()

if(STOCHJET_CUDA)
  add_executable(cuda_test device/cuda_test.cu)
  target_include_directories(cuda_test PRIVATE ${PROJECT_SOURCE_DIR}/benchmarks)
  target_link_libraries(cuda_test PRIVATE stochjet::cuda)
  add_test(NAME device/cuda COMMAND cuda_test ${PROJECT_SOURCE_DIR}/examples/data)
  set_tests_properties(device/cuda PROPERTIES SKIP_RETURN_CODE 77)
endif()
