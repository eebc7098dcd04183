# The files have SPIRV-Cross's names, so they get a prefix of their own within smelt's. Nothing
# looks there unless it is told to, and no file of the real SPIRV-Cross is ever there.
set(prefix ${CMAKE_INSTALL_LIBDIR}/smelt-spvc)

find_path(SMELT_SPVC_INCLUDE_DIR spirv_cross_c.h PATH_SUFFIXES spirv_cross
          DOC "The folder of SPIRV-Cross's spirv_cross_c.h, which the drop-in's pkg-config file names")
set(header_folder "\${prefix}/include")
if(SMELT_SPVC_INCLUDE_DIR)
  set(header_folder ${SMELT_SPVC_INCLUDE_DIR})
endif()

# ARGN are the other libraries that pkg-config names.
function(smelt_install_spvc target package)
  list(TRANSFORM ARGN PREPEND " -l" OUTPUT_VARIABLE runtime_flags)
  list(JOIN runtime_flags "" runtime_flags)
  get_target_property(name ${target} EXPORT_NAME)
  install(TARGETS ${target} EXPORT ${package}
          RUNTIME DESTINATION ${prefix}/bin ${component}
          LIBRARY DESTINATION ${prefix}/lib ${component}
          ARCHIVE DESTINATION ${prefix}/lib ${component})
  install(EXPORT ${package} FILE targets.cmake DESTINATION ${prefix}/lib/cmake/${package} ${component})
  configure_file(config.cmake.in ${package}Config.cmake @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}Config.cmake
          DESTINATION ${prefix}/lib/cmake/${package} ${component})
  configure_file(spirv-cross-c.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${prefix}/lib/pkgconfig ${component})
endfunction()

smelt_install_spvc(smelt_spvc spirv_cross_c_shared)
smelt_install_spvc(smelt_spvc_static spirv_cross_c ${smelt_runtime_libraries})
