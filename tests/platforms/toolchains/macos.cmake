# macOS on arm64, with the zig in SMELT_ZIG_PREFIX. It links a libc++ of its own, and so would
# not check what the system's has unless told to.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(SMELT_MACOS_VERSION 11.0 CACHE STRING "The oldest macOS to run on")
set(CMAKE_C_COMPILER ${SMELT_ZIG_PREFIX}/bin/zig cc -target aarch64-macos.${SMELT_MACOS_VERSION})
set(CMAKE_CXX_COMPILER ${SMELT_ZIG_PREFIX}/bin/zig c++ -target aarch64-macos.${SMELT_MACOS_VERSION})
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -U_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS \
  -D_LIBCPP_HAS_VENDOR_AVAILABILITY_ANNOTATIONS=1 ${SMELT_CROSS_FLAGS}")
set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/without_export_list.sh)
set(CMAKE_AR /usr/bin/llvm-ar-19 CACHE FILEPATH "")
set(CMAKE_RANLIB /usr/bin/llvm-ranlib-19 CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL /usr/bin/llvm-install-name-tool-19 CACHE FILEPATH "")
