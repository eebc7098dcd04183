find_package(benchmark REQUIRED)
find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)
find_package(spirv_cross_msl REQUIRED)

add_executable(smelt_bench chart.cpp counts.cpp graphs.cpp heap.cpp main.cpp phases.cpp shader_set.cpp sizes.cpp
               translators.cpp)
set_target_properties(smelt_bench PROPERTIES OUTPUT_NAME smelt-bench)
target_link_libraries(smelt_bench PRIVATE
  smelt_variants smelt_spirv smelt_msl benchmark::benchmark spirv-cross-msl spirv-cross-glsl spirv-cross-core)

# `tools/dev counts` compares its figures only with those of the same compiler and flags.
string(JOIN " " compiler ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}
       ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS})
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/compiler.txt "${compiler}\n")
