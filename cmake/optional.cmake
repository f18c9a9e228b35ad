# Links a target to libraries in a conda-forge prefix. It sees only the named folder of headers
# there, because the others can include another Boost.
function(stochjet_link_prefix target prefix folder)
  set(headers ${CMAKE_CURRENT_BINARY_DIR}/${target}_headers)
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${prefix}/include/${folder} ${headers}/${folder} SYMBOLIC)
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  target_link_options(${target} PRIVATE -L${prefix}/lib LINKER:-rpath,${prefix}/lib)
  target_link_libraries(${target} PRIVATE ${ARGN})
endfunction()

# fastjet-contrib comes with the FastJet that it was built for, so a target takes both from here.
find_path(STOCHJET_CONTRIB_PREFIX include/fastjet/contrib/SoftKiller.hh
          HINTS ${PROJECT_SOURCE_DIR}/build/contrib)
function(stochjet_link_contrib target)
  stochjet_link_prefix(${target} ${STOCHJET_CONTRIB_PREFIX} fastjet
                       fastjetcontribfragile fastjettools fastjet)
endfunction()

find_path(STOCHJET_PYTHIA_PREFIX include/Pythia8/Pythia.h HINTS ${PROJECT_SOURCE_DIR}/build/pythia)

# Defines optional::NAME if the library is installed. Not all of Debian's export CMake targets.
function(stochjet_find_optional name header library)
  find_path(STOCHJET_${name}_HEADERS ${header})
  find_library(STOCHJET_${name}_LIBRARY ${library})
  if(STOCHJET_${name}_HEADERS AND STOCHJET_${name}_LIBRARY)
    add_library(optional::${name} INTERFACE IMPORTED)
    target_include_directories(optional::${name} INTERFACE ${STOCHJET_${name}_HEADERS})
    target_link_libraries(optional::${name} INTERFACE ${STOCHJET_${name}_LIBRARY})
  else()
    message(STATUS "No ${name}; building without what needs it")
  endif()
endfunction()

stochjet_find_optional(HepMC3 HepMC3/ReaderAscii.h HepMC3)
stochjet_find_optional(CLHEP CLHEP/Vector/LorentzVector.h CLHEP)
stochjet_find_optional(TBB tbb/task_arena.h tbb)
