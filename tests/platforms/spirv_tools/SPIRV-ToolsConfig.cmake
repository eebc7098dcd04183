# Neither Debian nor conda-forge has SPIRV-Tools for MinGW or zig to link, so the cross-builds take
# its true headers and this stand-in for its code.
if(NOT TARGET SPIRV-Tools)
  find_path(SPIRV_TOOLS_INCLUDE_DIR spirv-tools/libspirv.hpp REQUIRED)
  add_library(SPIRV-Tools STATIC ${CMAKE_CURRENT_LIST_DIR}/stand_in.cpp)
  target_include_directories(SPIRV-Tools SYSTEM PUBLIC ${SPIRV_TOOLS_INCLUDE_DIR})
endif()
