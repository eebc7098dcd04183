# iOS 14, with Debian's Clang and libc++, and the headers of Apple's C library that zig carries.
# Nothing can be linked without Apple's SDK, and CMake calls a system iOS only if it has that SDK.
include(${CMAKE_CURRENT_LIST_DIR}/prefix.cmake)
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET arm64-apple-ios14.0)
set(CMAKE_CXX_FLAGS_INIT "-nostdlibinc -isystem \"${CMAKE_CURRENT_LIST_DIR}/apple_libcxx\" \
  -isystem /usr/lib/llvm-19/include/c++/v1 -idirafter \"${SMELT_ZIG_PREFIX}/lib/zig/libc/include/any-macos-any\"")
set(CMAKE_AR /usr/bin/llvm-ar-19 CACHE FILEPATH "")
set(CMAKE_RANLIB /usr/bin/llvm-ranlib-19 CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL /usr/bin/llvm-install-name-tool-19 CACHE FILEPATH "")
