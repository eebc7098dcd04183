add_executable(api_test c_api_test.cpp combine_test.cpp limits_test.cpp reflect_test.cpp
               reserved_test.cpp reuse_test.cpp slot_orders_test.cpp structure_test.cpp)
target_link_libraries(api_test PRIVATE smelt_json smelt_test_support GTest::gmock GTest::gtest_main)
gtest_discover_tests(api_test DISCOVERY_MODE PRE_TEST)
