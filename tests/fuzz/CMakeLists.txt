add_executable(fuzz_test fuzz_test.cpp)
target_link_libraries(fuzz_test PRIVATE smelt_fuzz smelt_test_support GTest::gtest_main)
gtest_discover_tests(fuzz_test DISCOVERY_MODE PRE_TEST)
