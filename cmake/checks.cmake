# Finds the packages that only the checking commands need, and sets `with_checks` to whether those
# commands are built. The tests and the libFuzzer targets cannot do without them.
set(check_packages "libvulkan-dev libvulkan-volk-dev libcereal-dev libboost-context-dev")
set(with_checks OFF)
set(wanted ${SMELT_BUILD_CHECKS})
if(SMELT_BUILD_TESTS OR SMELT_LIBFUZZER)
  set(wanted ON)
endif()
if(NOT wanted OR (WIN32 AND wanted STREQUAL "AUTO"))
  return()
elseif(WIN32)
  message(FATAL_ERROR "smelt test, verify, fuzz and reduce, and the tests, need Linux or macOS")
endif()

# Headers only: volk opens the loader when a shader is run, so translation works without one.
find_path(SMELT_VULKAN_DIR vulkan/vulkan_core.h DOC "Where Vulkan-Headers are")
find_path(SMELT_VOLK_DIR volk.h DOC "Where volk is")
find_package(cereal QUIET)
# Static, so that the command needs no library at run time that translating does not.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost QUIET COMPONENTS context)

set(missing "")
macro(note_if_missing name)
  if(NOT (${ARGN}))
    list(APPEND missing ${name})
  endif()
endmacro()
note_if_missing(Vulkan-Headers SMELT_VULKAN_DIR)
note_if_missing(volk SMELT_VOLK_DIR)
note_if_missing(cereal cereal_FOUND)
note_if_missing(Boost.Context TARGET Boost::context)
list(JOIN missing ", " missing)

if(NOT missing)
  set(with_checks ON)
elseif(wanted STREQUAL "AUTO")
  message(STATUS "Leaving out smelt test, verify, fuzz and reduce. Not found: ${missing}")
else()
  message(FATAL_ERROR "smelt test, verify, fuzz and reduce need ${missing}. "
                      "On Debian: apt-get install ${check_packages}. "
                      "With Homebrew: brew install vulkan-headers vulkan-volk cereal boost")
endif()
