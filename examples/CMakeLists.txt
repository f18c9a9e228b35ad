find_package(CLI11 2 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(FastJet REQUIRED)
find_package(range-v3 REQUIRED)
find_package(ZLIB REQUIRED)

add_subdirectory(cli)
if(NOT STOCHJET_EXAMPLES)
  return()
endif()

set(stochjet_examples one_jet batch own_distance own_weight own_veto own_rng own_four_vector
                      lazy_trees observables event_jets cut_weights
                      mixture filter_pileup own_pileup_pdfs train_pileup
                      qjets_plugin fastjet_tools)
foreach(name IN LISTS stochjet_examples)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE stochjet::stochjet)
endforeach()
target_link_libraries(example_lazy_trees PRIVATE range-v3::range-v3)
foreach(name event_jets cut_weights fastjet_tools filter_pileup own_pileup_pdfs train_pileup)
  target_compile_definitions(example_${name} PRIVATE STOCHJET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(example_${name} PRIVATE stochjet_tables)
endforeach()
target_link_libraries(example_filter_pileup PRIVATE FastJet::tools range-v3::range-v3)
target_link_libraries(example_fastjet_tools PRIVATE FastJet::tools)
target_link_libraries(example_qjets_plugin PRIVATE FastJet::tools)
target_link_libraries(example_train_pileup PRIVATE Eigen3::Eigen)
set(stochjet_examples ${stochjet_examples} PARENT_SCOPE)

add_executable(tag_w tag_w.cpp)
target_link_libraries(tag_w PRIVATE stochjet_kernels FastJet::tools range-v3::range-v3)

if(STOCHJET_CUDA)
  add_executable(example_gpu_batch gpu_batch.cu)
  target_link_libraries(example_gpu_batch PRIVATE stochjet::cuda)
endif()

if(STOCHJET_PYTHIA_PREFIX)
  add_executable(pythia_samples pythia_samples.cpp)
  target_compile_features(pythia_samples PRIVATE cxx_std_20)
  find_path(STOCHJET_PYTHIA_DATA Index.xml HINTS ${STOCHJET_PYTHIA_PREFIX}/share
            PATH_SUFFIXES Pythia8/xmldoc pythia8/xmldoc REQUIRED)
  target_compile_definitions(pythia_samples PRIVATE STOCHJET_PYTHIA_DATA="${STOCHJET_PYTHIA_DATA}")
  target_link_libraries(pythia_samples PRIVATE CLI11::CLI11 Threads::Threads ${CMAKE_DL_LIBS})
  stochjet_link_prefix(pythia_samples ${STOCHJET_PYTHIA_PREFIX} Pythia8 pythia8)
endif()
