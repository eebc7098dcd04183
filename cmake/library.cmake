# The library: one target for each top-level folder.
find_package(SPIRV-Headers REQUIRED)
find_package(Boost REQUIRED)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/spirv_names.cmake)

file(GLOB_RECURSE library_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     base/*pp cfg/*pp nir/*pp spirv/*pp msl/*pp api/*pp)
list(TRANSFORM library_files PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(OUTPUT layers.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers.checked
  DEPENDS ${library_files} ${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake
  COMMENT "Checking the layers" VERBATIM)
add_custom_target(smelt_layers DEPENDS layers.checked)

# The files of one folder are compiled as one unit, since most of a compile goes on the headers that
# they share. So a name in an unnamed namespace must be unique within its folder.
function(smelt_set_up_part target)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # A parent project may have turned exceptions off. None gets out. GCC would stop inlining in a
  # unit this large.
  target_compile_options(${target} PRIVATE -fexceptions
                         $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
endfunction()

# Only tests and the checking commands use it, and it is slow to compile.
file(GLOB span_verifier CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cfg/verify/*.cpp)
add_library(smelt_cfg_verify STATIC EXCLUDE_FROM_ALL ${span_verifier})
target_link_libraries(smelt_cfg_verify PUBLIC smelt_cfg PRIVATE Boost::headers)

set(smelt_objects "")
function(smelt_add_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(REMOVE_ITEM sources ${span_verifier})
  add_library(smelt_${folder} STATIC ${sources})
  smelt_set_up_part(smelt_${folder} ${sources})
  target_link_libraries(smelt_${folder} ${ARGN})
  set(smelt_objects ${smelt_objects} $<TARGET_OBJECTS:smelt_${folder}> PARENT_SCOPE)
endfunction()

smelt_add_folder(base)
smelt_add_folder(cfg PUBLIC smelt_base PRIVATE Boost::headers)
smelt_add_folder(nir PUBLIC smelt_base)
smelt_add_folder(spirv PUBLIC smelt_cfg smelt_nir SPIRV-Headers::SPIRV-Headers)
smelt_add_folder(msl PUBLIC smelt_nir)
smelt_add_folder(api PRIVATE smelt_spirv smelt_msl)
add_dependencies(smelt_api smelt_layers)

target_include_directories(smelt_base PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR})
target_include_directories(smelt_api PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR})
target_compile_definitions(smelt_api PRIVATE SMELT_VERSION="${PROJECT_VERSION}")
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
target_compile_definitions(smelt_cfg PRIVATE BOOST_NO_CXX98_FUNCTION_BASE=)
target_compile_definitions(smelt_cfg_verify PRIVATE BOOST_NO_CXX98_FUNCTION_BASE=)
# Some case labels are opcodes that older SPIRV-Headers lack.
target_compile_options(smelt_spirv PRIVATE -Wno-switch)

get_target_property(spirv_headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
smelt_write_spirv_names(${spirv_headers}/spirv/unified1/spirv.hpp11
                        ${PROJECT_BINARY_DIR}/generated/spirv_names.inc)
smelt_write_spirv_operands(${spirv_headers}/spirv/unified1/spirv.core.grammar.json
                           ${PROJECT_BINARY_DIR}/generated/spirv_operands.inc)
target_include_directories(smelt_spirv PRIVATE ${PROJECT_BINARY_DIR}/generated)

# What users link: smelt::smelt is static, and smelt::shared is not. They show include/smelt alone.
function(smelt_add_library target name kind)
  add_library(${target} ${kind} ${smelt_objects})
  add_library(smelt::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME smelt EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

smelt_add_library(smelt smelt STATIC)
smelt_add_library(smelt_shared shared SHARED)
set_target_properties(smelt_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT SMELT_INSTALL)
  set_target_properties(smelt_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
# Templates of the standard library stay visible whatever the compiler is told.
if(APPLE)
  target_link_options(smelt_shared PRIVATE "LINKER:-exported_symbol,_smelt_*" "LINKER:-exported_symbol,__ZN5smelt*"
                      "LINKER:-exported_symbol,__ZNK5smelt*")
else()
  target_link_options(smelt_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
