# A project that knows no C++. It takes smelt from an install, or from SMELT_CHECKOUT.
cmake_minimum_required(VERSION 3.25)
project(c_project LANGUAGES C)

if(SMELT_CHECKOUT)
  add_subdirectory(${SMELT_CHECKOUT} smelt)
else()
  find_package(smelt REQUIRED)
endif()

add_executable(c_static ../../../examples/embedding/shadercross.c)
target_link_libraries(c_static PRIVATE smelt::smelt)
add_executable(c_shared ../../../examples/embedding/shadercross.c)
target_link_libraries(c_shared PRIVATE smelt::shared)
