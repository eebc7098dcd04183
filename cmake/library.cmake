# The library: one target for each top-level folder.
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
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE ${smelt_library_options})
endfunction()

# Only tests and the checking commands use it, and it is slow to compile.
file(GLOB span_verifier CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cfg/verify/*.cpp)
add_library(smelt_cfg_verify STATIC EXCLUDE_FROM_ALL ${span_verifier})
target_link_libraries(smelt_cfg_verify PUBLIC smelt_cfg PRIVATE Boost::headers)

function(smelt_add_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(REMOVE_ITEM sources ${span_verifier})
  add_library(smelt_${folder} STATIC EXCLUDE_FROM_ALL ${sources})
  smelt_set_up_part(smelt_${folder} ${sources})
  target_link_libraries(smelt_${folder} ${ARGN})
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
target_compile_options(smelt_spirv PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-switch>)

smelt_write_spirv_names(${spirv_headers_dir}/spirv.hpp11
                        ${PROJECT_BINARY_DIR}/generated/spirv_names.inc)
smelt_write_spirv_operands(${spirv_headers_dir}/spirv.core.grammar.json
                           ${PROJECT_BINARY_DIR}/generated/spirv_operands.inc)
target_include_directories(smelt_spirv PRIVATE ${PROJECT_BINARY_DIR}/generated)

include(${CMAKE_CURRENT_LIST_DIR}/public_libraries.cmake)
