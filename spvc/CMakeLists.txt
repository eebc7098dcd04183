# The drop-in for SPIRV-Cross's C API: see docs/spvc.md.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(smelt_spvc_objects OBJECT ${sources})
smelt_set_up_part(smelt_spvc_objects ${sources})
target_link_libraries(smelt_spvc_objects PRIVATE smelt_spirv)
target_compile_definitions(smelt_spvc_objects PRIVATE SMELT_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # Its many small calls are slow to optimize further.
  target_compile_options(smelt_spvc_objects PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

# Both have SPIRV-Cross's names, and hold all of smelt that they need.
set(api_version 0.68.0)
set(objects spvc_objects ${smelt_folders})
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:smelt_\\0>")
add_library(smelt_spvc SHARED ${objects})
add_library(smelt_spvc_static STATIC ${objects})
add_library(smelt::spvc ALIAS smelt_spvc)
add_library(smelt::spvc_static ALIAS smelt_spvc_static)
set_target_properties(smelt_spvc PROPERTIES LINKER_LANGUAGE CXX VERSION ${api_version} SOVERSION 0
  OUTPUT_NAME spirv-cross-c-shared EXPORT_NAME spirv-cross-c-shared
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(smelt_spvc_static PROPERTIES LINKER_LANGUAGE CXX
  OUTPUT_NAME spirv-cross-c EXPORT_NAME spirv-cross-c)
foreach(library IN LISTS smelt_runtime_libraries)
  target_link_libraries(smelt_spvc_static INTERFACE $<$<NOT:$<LINK_LANGUAGE:CXX,OBJCXX>>:${library}>)
endforeach()
if(WIN32)
  target_sources(smelt_spvc PRIVATE exports.def)
elseif(APPLE)
  target_link_options(smelt_spvc PRIVATE LINKER:-exported_symbols_list,${CMAKE_CURRENT_SOURCE_DIR}/exports.apple)
else()
  target_link_options(smelt_spvc PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# A build that has the drop-in only for its tests does not install it, unless asked for by name.
if(SMELT_INSTALL)
  set(component COMPONENT spvc)
  if(NOT SMELT_BUILD_SPVC)
    list(APPEND component EXCLUDE_FROM_ALL)
  endif()
  include(install.cmake)
endif()
