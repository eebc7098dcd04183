find_package(GTest REQUIRED)
include(GoogleTest)

# The tests spend their time in Clang and in libraries, so optimizing them only slows the build.
add_compile_options(-O0)
# Most of a compile, and of clang-tidy's run, goes on the standard headers, so a target is one unit.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(support)

add_executable(smelt_tests
  cases/cases_test.cpp
  msl/aliases_test.cpp
  msl/atomics_test.cpp
  msl/constants_test.cpp
  msl/conditionals_test.cpp
  msl/discards_test.cpp
  msl/evaluation_order_test.cpp
  msl/expression_table.cpp
  msl/floats_test.cpp
  msl/fragments_test.cpp
  msl/halves_test.cpp
  msl/images.cpp
  msl/instruction_table.cpp
  msl/integers_test.cpp
  msl/interface_test.cpp
  msl/kernels_test.cpp
  msl/layouts_test.cpp
  msl/manifest_test.cpp
  msl/memory_model_test.cpp
  msl/optimized_test.cpp
  msl/options_test.cpp
  msl/pointers_test.cpp
  msl/readability_test.cpp
  msl/resources_test.cpp
  msl/sampling_test.cpp
  msl/signs_test.cpp
  msl/sizes_test.cpp
  msl/stages_test.cpp
  msl/subgroups_test.cpp
  msl/support_test.cpp
  msl/texels_test.cpp
  msl/textures_test.cpp
  msl/versions_test.cpp
)
target_compile_definitions(smelt_tests PRIVATE SMELT_CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases"
                           SMELT_BINDLESS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/bindless")
target_link_libraries(smelt_tests PRIVATE smelt_amber smelt_vulkan smelt_test_support GTest::gmock GTest::gtest_main)
gtest_discover_tests(smelt_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_subdirectory(api)
add_subdirectory(base)
add_subdirectory(cfg)
add_subdirectory(golden)
add_subdirectory(hosts)
add_subdirectory(layers)
add_subdirectory(mutants)
add_subdirectory(nir)
add_subdirectory(passes)
add_subdirectory(spvc)
add_subdirectory(stages)
add_subdirectory(tools)
add_subdirectory(workarounds)
