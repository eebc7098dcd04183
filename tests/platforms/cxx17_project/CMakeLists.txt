# A project in C++17, without exceptions or RTTI, as game engines are. It takes smelt from an
# install, or from SMELT_CHECKOUT with a SPIRV-Headers target of its own.
cmake_minimum_required(VERSION 3.25)
project(cxx17_project LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
if(MSVC)
  add_compile_options(/Zc:__cplusplus /GR-)
else()
  add_compile_options(-fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic)
endif()

if(SMELT_CHECKOUT)
  add_library(SPIRV-Headers INTERFACE)
  target_include_directories(SPIRV-Headers INTERFACE $<BUILD_INTERFACE:${OWN_SPIRV_HEADERS}>)
  set(CMAKE_DISABLE_FIND_PACKAGE_SPIRV-Headers ON)
  add_subdirectory(${SMELT_CHECKOUT} smelt)
else()
  find_package(smelt REQUIRED)
endif()

add_executable(cxx17_static cxx17.cpp)
target_link_libraries(cxx17_static PRIVATE smelt::smelt)
add_executable(cxx17_shared cxx17.cpp)
target_link_libraries(cxx17_shared PRIVATE smelt::shared)
