# The tests and benchmarks read and overlay their events through this too.
add_library(stochjet_tables STATIC
  hepmc_decoding.cpp hepmc_reader.cpp line_reader.cpp overlay.cpp
  record_reader.cpp table_format.cpp table_reader.cpp templates.cpp)
target_include_directories(stochjet_tables PUBLIC .)
target_link_libraries(stochjet_tables PUBLIC stochjet::stochjet ZLIB::ZLIB)
if(TARGET optional::HepMC3)
  target_link_libraries(stochjet_tables PRIVATE optional::HepMC3)
  set_source_files_properties(hepmc_decoding.cpp PROPERTIES COMPILE_DEFINITIONS STOCHJET_HEPMC3)
endif()

add_library(stochjet_kernels STATIC kernels_beam.cpp kernels_jets.cpp)
target_link_libraries(stochjet_kernels PUBLIC stochjet_tables)

add_executable(stochjet_cli
  batches.cpp each_event.cpp events.cpp filter.cpp find_jets.cpp main.cpp
  mixture.cpp output_file.cpp paper.cpp paper_figures.cpp paper_table.cpp
  plot.cpp qjets.cpp qjets_report.cpp train.cpp write_overlays.cpp)
set_target_properties(stochjet_cli PROPERTIES
  OUTPUT_NAME stochjet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(stochjet_cli PRIVATE STOCHJET_VERSION="${PROJECT_VERSION}")
target_link_libraries(stochjet_cli PRIVATE
  stochjet_kernels CLI11::CLI11 Eigen3::Eigen FastJet::tools range-v3::range-v3)
if(STOCHJET_CUDA)
  add_library(stochjet_gpu_kernels STATIC kernels_cuda.cu)
  target_link_libraries(stochjet_gpu_kernels PUBLIC stochjet::cuda)
  target_link_libraries(stochjet_cli PRIVATE stochjet_gpu_kernels)
  set_source_files_properties(qjets.cpp PROPERTIES COMPILE_DEFINITIONS STOCHJET_CUDA)
endif()
install(TARGETS stochjet_cli)
