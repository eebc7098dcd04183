find_package(SPIRV-Headers REQUIRED)
find_package(SPIRV-Tools REQUIRED)

add_library(smelt_input STATIC
  assemble.cpp
  contents.cpp
  decode.cpp
  disassemble.cpp
  folder.cpp
  instructions.cpp
  load.cpp
  manifest.cpp
  refuse.cpp
  validate.cpp)
# The target's name depends on how SPIRV-Tools was built.
target_link_libraries(smelt_input
  PUBLIC smelt::smelt smelt_support SPIRV-Headers::SPIRV-Headers
  PRIVATE $<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>)
