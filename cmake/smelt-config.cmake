include(${CMAKE_CURRENT_LIST_DIR}/smelt-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/smelt-shaders.cmake)
