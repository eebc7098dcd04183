# What `cmake --install` and CPack give, besides the command's own files.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/smelt)

install(TARGETS smelt smelt_shared EXPORT smelt-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/smelt TYPE INCLUDE)
install(EXPORT smelt-targets NAMESPACE smelt:: DESTINATION ${package_dir})
write_basic_package_version_file(smelt-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/smelt-config.cmake ${CMAKE_CURRENT_LIST_DIR}/smelt-shaders.cmake
              ${CMAKE_CURRENT_LIST_DIR}/smelt-metal.cmake
              ${PROJECT_BINARY_DIR}/smelt-config-version.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        TYPE DOC)
# The manual links into the other two.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/include TYPE DOC)

file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
list(TRANSFORM smelt_runtime_libraries PREPEND -l OUTPUT_VARIABLE runtime_libraries)
list(JOIN runtime_libraries " " runtime_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/smelt.pc.in smelt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/smelt.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR ZIP)
  if(LINUX)
    set(CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The smelt project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-19, glslang-tools, mesa-vulkan-drivers, spirv-tools")
  include(CPack)
endif()
