# The tools spend their time in Clang, drivers and libraries, and build much faster this way.
if(MSVC)
  add_compile_options(/EHsc)
else()
  add_compile_options($<$<CONFIG:Release>:-O1>)
endif()
# Most of a compile, and of clang-tidy's run, goes on the standard headers, so a target is one unit.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(${PROJECT_SOURCE_DIR}/cmake/checks.cmake)

# Ninja starts jobs in this order. The slowest go first, so that no core is left idle at the end.
add_subdirectory(cli)
if(with_checks)
  add_subdirectory(check)
  add_subdirectory(exec)
endif()
if(WIN32)
  # vkd3d is run in a forked process, and Windows has none.
  set(SMELT_VKD3D_LIBRARY OFF)
endif()
add_subdirectory(input)
add_subdirectory(support)
add_subdirectory(harness)
