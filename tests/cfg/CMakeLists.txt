add_executable(smelt_cfg_tests sketch.cpp sketches_test.cpp trace.cpp)
target_link_libraries(smelt_cfg_tests PRIVATE
  smelt_cfg smelt_test_support SPIRV-Headers::SPIRV-Headers GTest::gtest_main Boost::headers)
gtest_discover_tests(smelt_cfg_tests DISCOVERY_MODE PRE_TEST)
