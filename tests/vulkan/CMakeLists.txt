add_executable(vulkan_test vulkan_test.cpp)
target_link_libraries(vulkan_test PRIVATE smelt_vulkan smelt_test_support GTest::gmock GTest::gtest_main)
gtest_discover_tests(vulkan_test DISCOVERY_MODE PRE_TEST)
