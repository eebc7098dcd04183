find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(Threads REQUIRED)
find_program(SMELT_CLANG NAMES clang-19 clang REQUIRED DOC "Clang 19 or later, to run MSL")
find_program(SMELT_GLSLANG NAMES glslangValidator glslang REQUIRED)

# The flags are C++17 because C++20 defines signed left shifts that Metal's C++14 does not.
set(metal_dir ${CMAKE_CURRENT_SOURCE_DIR}/metal)
set(metal_flags ${metal_dir}/clang_flags.txt)
set(metal_pch ${CMAKE_CURRENT_BINARY_DIR}/metal_stdlib.pch)
add_custom_command(
  OUTPUT ${metal_pch}
  COMMAND ${SMELT_CLANG} @${metal_flags} -fpch-instantiate-templates -MD -MF ${metal_pch}.d
          -x c++-header ${metal_dir}/metal_stdlib -o ${metal_pch}
  DEPENDS ${metal_flags} ${SMELT_CLANG}
  DEPFILE ${metal_pch}.d
  COMMENT "Precompiling metal_stdlib"
  VERBATIM)
add_custom_target(smelt_metal_stdlib DEPENDS ${metal_pch})

add_library(smelt_test_support STATIC
  amber.cpp
  dispatch.cpp
  launcher.cpp
  run.cpp
  spirv.cpp
  system.cpp
  threadgroup.cpp)
add_dependencies(smelt_test_support smelt_metal_stdlib)
target_include_directories(smelt_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(smelt_test_support PRIVATE
  SMELT_CLANG="${SMELT_CLANG}"
  SMELT_GLSLANG="${SMELT_GLSLANG}"
  SMELT_METAL_FLAGS="${metal_flags}"
  SMELT_METAL_PCH="${metal_pch}")
target_link_libraries(smelt_test_support
  PUBLIC smelt::smelt
  PRIVATE SPIRV-Tools-opt Threads::Threads ${CMAKE_DL_LIBS})
