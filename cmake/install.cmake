include(CMakePackageConfigHelpers)

set(stochjet_config_dir ${CMAKE_INSTALL_DATADIR}/cmake/stochjet)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/stochjet-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS stochjet EXPORT stochjet-targets)
install(EXPORT stochjet-targets NAMESPACE stochjet:: DESTINATION ${stochjet_config_dir})
install(FILES cmake/stochjet-config.cmake ${PROJECT_BINARY_DIR}/stochjet-config-version.cmake
        DESTINATION ${stochjet_config_dir})
install(FILES LICENSE CITATION.cff TYPE DOC)

# The path is from the file's own place, so that an installed copy can be moved.
file(RELATIVE_PATH stochjet_pc_to_headers
     ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/stochjet.pc.in stochjet.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/stochjet.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
