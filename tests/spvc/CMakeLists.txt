# One program loads the drop-in and SPIRV-Cross's own library, through SPIRV-Cross's header.
find_path(SMELT_SPVC_INCLUDE_DIR spirv_cross_c.h PATH_SUFFIXES spirv_cross REQUIRED)
find_library(SMELT_SPVC_REFERENCE spirv-cross-c-shared REQUIRED)

add_executable(smelt_spvc_tests
  errors_test.cpp
  hosts.cpp
  library.cpp
  options_test.cpp
  reflection.cpp
  same_test.cpp)
add_dependencies(smelt_spvc_tests smelt_spvc)
target_include_directories(smelt_spvc_tests SYSTEM PRIVATE ${SMELT_SPVC_INCLUDE_DIR})
target_compile_definitions(smelt_spvc_tests PRIVATE SMELT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  SMELT_SPVC_LIBRARY="$<TARGET_FILE:smelt_spvc>" SMELT_SPVC_REFERENCE="${SMELT_SPVC_REFERENCE}"
  SMELT_SPVC_HEADER="${SMELT_SPVC_INCLUDE_DIR}/spirv_cross_c.h")
target_link_libraries(smelt_spvc_tests PRIVATE smelt_json smelt_test_support GTest::gmock GTest::gtest_main ${CMAKE_DL_LIBS})
gtest_discover_tests(smelt_spvc_tests DISCOVERY_MODE PRE_TEST)

if(SMELT_INSTALL)
  add_test(NAME Spvc.InstalledForUnmodifiedHosts
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
            -DINCLUDE=${SMELT_SPVC_INCLUDE_DIR} -DREFERENCE=${SMELT_SPVC_REFERENCE}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/installed.cmake)
endif()
