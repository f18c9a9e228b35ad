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
