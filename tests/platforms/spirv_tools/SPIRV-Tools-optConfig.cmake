# Only the checking commands need it, and the cross-builds compile those without linking them.
if(NOT TARGET SPIRV-Tools-opt)
  find_package(SPIRV-Tools REQUIRED)
  add_library(SPIRV-Tools-opt ALIAS SPIRV-Tools)
endif()
