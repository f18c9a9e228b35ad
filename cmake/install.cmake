include(CMakePackageConfigHelpers)

set(stochjet_config_dir ${CMAKE_INSTALL_DATADIR}/cmake/stochjet)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/stochjet-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/stochjet TYPE INCLUDE)
install(TARGETS stochjet EXPORT stochjet-targets)
install(EXPORT stochjet-targets NAMESPACE stochjet:: DESTINATION ${stochjet_config_dir})
install(FILES cmake/stochjet-config.cmake ${PROJECT_BINARY_DIR}/stochjet-config-version.cmake
        DESTINATION ${stochjet_config_dir})
install(FILES LICENSE TYPE DOC)
