add_executable(verify_test verify_test.cpp)
target_link_libraries(verify_test PRIVATE smelt_verify smelt_test_support GTest::gmock GTest::gtest_main)
gtest_discover_tests(verify_test DISCOVERY_MODE PRE_TEST)
