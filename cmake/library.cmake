# The library: one target a folder, each linking only the folders that it may include.
find_package(SPIRV-Headers REQUIRED)
find_package(Boost REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/spirv_names.cmake)

function(smelt_add_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  add_library(smelt_${folder} STATIC ${sources})
  target_link_libraries(smelt_${folder} ${ARGN})
  set_target_properties(smelt_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden)
endfunction()

smelt_add_folder(base)
smelt_add_folder(cfg PUBLIC smelt_base PRIVATE Boost::headers)
smelt_add_folder(nir PUBLIC smelt_base)
smelt_add_folder(spirv PUBLIC smelt_cfg smelt_nir SPIRV-Headers::SPIRV-Headers)
smelt_add_folder(msl PUBLIC smelt_nir)
smelt_add_folder(api PRIVATE smelt_spirv smelt_msl)

target_include_directories(smelt_base PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(smelt_api PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR})
target_compile_definitions(smelt_api PRIVATE SMELT_VERSION="${PROJECT_VERSION}")
# Some case labels are opcodes that older SPIRV-Headers lack.
target_compile_options(smelt_spirv PRIVATE -Wno-switch)

get_target_property(spirv_headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
smelt_write_spirv_names(${spirv_headers}/spirv/unified1/spirv.hpp11
                        ${PROJECT_BINARY_DIR}/generated/spirv_names.inc)
target_include_directories(smelt_spirv PRIVATE ${PROJECT_BINARY_DIR}/generated)

# What users link: it shows them include/smelt alone.
add_library(smelt INTERFACE)
target_include_directories(smelt INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(smelt INTERFACE cxx_std_20)
target_link_libraries(smelt INTERFACE $<LINK_ONLY:smelt_api>)
add_library(smelt::smelt ALIAS smelt)
