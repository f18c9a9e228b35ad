# Defines FastJet::tools: FastJet with its tools library, which holds the Pruner.

find_path(FastJet_INCLUDE_DIR fastjet/tools/Pruner.hh)
find_library(FastJet_LIBRARY fastjet)
find_library(FastJet_TOOLS_LIBRARY fastjettools)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(FastJet
  REQUIRED_VARS FastJet_LIBRARY FastJet_TOOLS_LIBRARY FastJet_INCLUDE_DIR)

if(FastJet_FOUND AND NOT TARGET FastJet::tools)
  add_library(FastJet::tools INTERFACE IMPORTED)
  target_include_directories(FastJet::tools INTERFACE ${FastJet_INCLUDE_DIR})
  target_link_libraries(FastJet::tools INTERFACE ${FastJet_TOOLS_LIBRARY} ${FastJet_LIBRARY})
endif()
