add_executable(limits_test limits_test.cpp)
target_link_libraries(limits_test PRIVATE smelt_test_support GTest::gmock GTest::gtest_main)
gtest_discover_tests(limits_test DISCOVERY_MODE PRE_TEST)
