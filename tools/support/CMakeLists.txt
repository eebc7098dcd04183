find_package(Threads REQUIRED)

add_library(smelt_support STATIC
  parallel.cpp
  printable.cpp
  progress.cpp
  shortage.cpp
  write.cpp)
# Windows has no child processes here, which only the checking commands and vkd3d need.
if(WIN32)
  target_sources(smelt_support PRIVATE
    windows/identity.cpp
    windows/interrupt.cpp
    windows/process.cpp
    windows/write.cpp)
else()
  target_sources(smelt_support PRIVATE
    posix/child.cpp
    posix/identity.cpp
    posix/interrupt.cpp
    posix/process.cpp
    posix/scratch.cpp
    posix/shell.cpp
    posix/write.cpp)
endif()
target_include_directories(smelt_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(smelt_support PRIVATE Threads::Threads)
