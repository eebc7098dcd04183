# These work in a scratch folder, and most run the built programs from a shell.
find_package(nlohmann_json REQUIRED)
add_executable(tools_test
  apple_test.cpp
  check/suite_test.cpp
  cli/arguments_test.cpp
  cli/check_commands_test.cpp
  cli/draw_test.cpp
  cli/explain_test.cpp
  cli/failure_test.cpp
  cli/file_test.cpp
  cli/folder_test.cpp
  cli/fuzz_command_test.cpp
  cli/link_test.cpp
  cli/no_checks_test.cpp
  cli/options_file_test.cpp
  cli/output_test.cpp
  cli/overwrite_test.cpp
  dev_test.cpp
  embedding_test.cpp
  harness/corpus_test.cpp
  input/input_test.cpp
  input/validate_test.cpp
  support/interrupt_test.cpp
  support/shortage_test.cpp
  workspace.cpp)
target_link_libraries(tools_test PRIVATE smelt_commands smelt_suite smelt_api nlohmann_json::nlohmann_json GTest::gtest_main)
target_compile_definitions(tools_test PRIVATE
  SMELT_BIN_DIR="$<TARGET_FILE_DIR:smelt_cli>"
  SMELT_BUILD_DIR="${PROJECT_BINARY_DIR}"
  SMELT_CMAKE="${CMAKE_COMMAND}"
  SMELT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(smelt-no-checks)
target_link_libraries(smelt-no-checks PRIVATE smelt_main smelt_no_checks)
add_dependencies(tools_test smelt-no-checks smelt_cli smelt_corpus smelt_replay smelt smelt_shared)
gtest_discover_tests(tools_test)

# Each of these calls one library of the tools.
function(smelt_add_library_test folder name)
  add_executable(${name}_test ${folder}/${name}_test.cpp)
  target_link_libraries(${name}_test PRIVATE smelt_${name} smelt_test_support GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST)
endfunction()

smelt_add_library_test(check amber)
smelt_add_library_test(check fuzz)
smelt_add_library_test(check reduce)
smelt_add_library_test(check verify)
smelt_add_library_test(exec metal)
smelt_add_library_test(exec vulkan)
smelt_add_library_test(harness faults)

if(SMELT_MOJOSHADER_LIBRARY)
  add_executable(d3d9_test input/d3d9_reading_test.cpp input/d3d9_values_test.cpp)
  target_link_libraries(d3d9_test PRIVATE smelt_json smelt_test_support GTest::gmock GTest::gtest_main)
  gtest_discover_tests(d3d9_test DISCOVERY_MODE PRE_TEST)
endif()
