# A project in C that was written for SPIRV-Cross, and finds it in each of the usual ways.
cmake_minimum_required(VERSION 3.25)
project(host C)

find_package(spirv_cross_c_shared REQUIRED)
find_package(spirv_cross_c REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(shared REQUIRED IMPORTED_TARGET spirv-cross-c-shared)
pkg_check_modules(static REQUIRED IMPORTED_TARGET spirv-cross-c)

function(add_host name library)
  add_executable(${name} host.c)
  target_link_libraries(${name} PRIVATE ${library})
endfunction()
add_host(cmake_shared spirv-cross-c-shared)
add_host(cmake_static spirv-cross-c)
add_host(pkg_config_shared PkgConfig::shared)
add_host(pkg_config_static PkgConfig::static)
