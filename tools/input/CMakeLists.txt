find_package(SPIRV-Tools REQUIRED)

add_library(smelt_input STATIC
  assemble.cpp
  contents.cpp
  decode.cpp
  direct3d.cpp
  disassemble.cpp
  extra_bytes.cpp
  folder.cpp
  instructions.cpp
  load.cpp
  refuse.cpp
  semantics.cpp
  validate.cpp)
# The target's name depends on how SPIRV-Tools was built.
target_link_libraries(smelt_input
  PUBLIC smelt::smelt smelt_support SPIRV-Headers::SPIRV-Headers
  PRIVATE $<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>)

# Each of these is optional, and static where it can be: a shared library would be loaded by every
# run of the command, whatever its input.
function(smelt_read_with name package library)
  if(PkgConfig_FOUND)
    pkg_check_modules(${name} ${package})
  endif()
  if(NOT ${name}_FOUND)
    return()
  endif()
  find_library(SMELT_${name}_LIBRARY NAMES lib${library}.a ${library} HINTS ${${name}_LIBRARY_DIRS})
  if(NOT SMELT_${name}_LIBRARY)
    return()
  endif()
  target_sources(smelt_input PRIVATE ${ARGN})
  target_include_directories(smelt_input SYSTEM PUBLIC ${${name}_INCLUDE_DIRS})
  target_link_libraries(smelt_input PRIVATE ${SMELT_${name}_LIBRARY})
  target_compile_definitions(smelt_input PUBLIC SMELT_HAS_${name})
endfunction()

# pkg-config would find the libraries of the machine that builds.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(PkgConfig)
endif()
smelt_read_with(VKD3D libvkd3d-shader vkd3d-shader dxbc.cpp)
smelt_read_with(MOJOSHADER mojoshader mojoshader
  d3d9/arithmetic.cpp
  d3d9/builder.cpp
  d3d9/compile.cpp
  d3d9/constant_table.cpp
  d3d9/constants.cpp
  d3d9/flow.cpp
  d3d9/locations.cpp
  d3d9/lower.cpp
  d3d9/mend.cpp
  d3d9/ports.cpp
  d3d9/program.cpp
  d3d9/read.cpp
  d3d9/registers.cpp
  d3d9/textures.cpp)
