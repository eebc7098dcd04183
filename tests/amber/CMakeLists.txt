add_executable(amber_test amber_test.cpp)
target_link_libraries(amber_test PRIVATE smelt_amber GTest::gtest_main)
gtest_discover_tests(amber_test DISCOVERY_MODE PRE_TEST)
