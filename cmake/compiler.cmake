# The flags of all of smelt's own code. None reaches a project that links it.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

if(MSVC)
  # /bigobj is for the unity builds. The warning is of [[gnu::noinline]], which is only a hint.
  add_compile_options(/utf-8 /bigobj /Zc:__cplusplus $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor> /wd5030)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
endif()
if(WIN32)
  # MinGW's C++ library defines NOMINMAX too, as 1.
  add_compile_definitions(NOMINMAX=1 WIN32_LEAN_AND_MEAN)
endif()
if(MINGW)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 sees an overlap that is not there in "literal" + std::string.
  add_compile_options(-Wno-restrict)
endif()
if(SMELT_LIBFUZZER)
  # Assertions and the verifiers stay on.
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -O1
                      -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# The library's own. A parent project may have turned exceptions off; none gets out. GCC would stop
# inlining in units this large. Clang would fuse multiplications and additions on Arm, and so print
# other constants than on x86.
if(MSVC)
  set(smelt_library_options /EHsc)
else()
  set(smelt_library_options -fexceptions $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>
                            $<$<CXX_COMPILER_ID:Clang,AppleClang>:-ffp-contract=off>)
endif()

# What a C compiler does not link by itself.
set(smelt_runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER smelt_runtime_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES smelt_runtime_libraries)
if(APPLE AND NOT smelt_runtime_libraries)
  set(smelt_runtime_libraries c++)  # zig does not tell CMake what it links.
endif()
