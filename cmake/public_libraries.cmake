# What users link: smelt::smelt is static, and smelt::shared is not. They show include/smelt alone.

# The library takes the objects that the folders' targets have compiled, except those of the folders
# in ARGN, which it compiles again in the same way.
function(smelt_add_library target name kind)
  add_library(${target} ${kind})
  add_library(smelt::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME smelt EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  foreach(folder IN LISTS smelt_folders)
    if(NOT folder IN_LIST ARGN)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:smelt_${folder}>)
      continue()
    endif()
    get_target_property(sources smelt_${folder} SOURCES)
    target_sources(${target} PRIVATE ${sources})
    smelt_set_up_part(${target})
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:smelt_${folder},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:smelt_${folder},COMPILE_DEFINITIONS>)
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:smelt_${folder},COMPILE_OPTIONS>)
  endforeach()
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # C++20, for designated initializers, unless the caller is set to C++17 or has no C++ at all.
  set(standard $<IF:$<STREQUAL:$<TARGET_PROPERTY:CXX_STANDARD>,17>,cxx_std_17,cxx_std_20>)
  set_target_properties(${target} PROPERTIES INTERFACE_COMPILE_FEATURES $<$<BOOL:$<CXX_COMPILER_ID>>:${standard}>)
endfunction()

set(smelt_folders base cfg nir spirv msl api)
set(static_compiles "")
set(shared_compiles "")
if(CMAKE_CONFIGURATION_TYPES)
  # The generators for IDEs do not reliably make a library of other targets' objects alone.
  set(static_compiles ${smelt_folders})
  set(shared_compiles ${smelt_folders})
elseif(WIN32)
  # These define what a DLL exports. A program that links the static library must not export it too.
  set(shared_compiles base api)
endif()

smelt_add_library(smelt smelt STATIC ${static_compiles})
foreach(library IN LISTS smelt_runtime_libraries)
  target_link_libraries(smelt INTERFACE $<$<NOT:$<LINK_LANGUAGE:CXX,OBJCXX>>:${library}>)
endforeach()

smelt_add_library(smelt_shared shared SHARED ${shared_compiles})
set_target_properties(smelt_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT SMELT_INSTALL)
  set_target_properties(smelt_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(WIN32)
  # With MSVC, smelt.lib is the static library, and smelt.pdb is the command's.
  set_target_properties(smelt_shared PROPERTIES DEFINE_SYMBOL SMELT_BUILDING_DLL PREFIX lib IMPORT_PREFIX lib)
elseif(APPLE)
  # Templates of the standard library stay visible whatever the compiler is told.
  target_link_options(smelt_shared PRIVATE LINKER:-exported_symbols_list,${CMAKE_CURRENT_LIST_DIR}/exports.apple)
else()
  target_link_options(smelt_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
