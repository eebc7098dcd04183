find_package(CLI11 REQUIRED)

# All but the command line itself, for the tests and the corpus check to link.
add_library(smelt_commands STATIC
  failure.cpp
  file_commands.cpp
  folder_command.cpp
  msl_version.cpp
  summary.cpp)
target_link_libraries(smelt_commands PUBLIC smelt_input PRIVATE smelt_explain)

# The mutants of tests/mutants link it too.
add_library(smelt_main OBJECT arguments.cpp check_commands.cpp fuzz_command.cpp main.cpp reduce_command.cpp)
target_link_libraries(smelt_main PRIVATE smelt_commands smelt_amber smelt_fuzz smelt_reduce smelt_sweep CLI11::CLI11)

add_executable(smelt_cli)
set_target_properties(smelt_cli PROPERTIES OUTPUT_NAME smelt)
target_link_libraries(smelt_cli PRIVATE smelt_main)

include(GNUInstallDirs)
install(TARGETS smelt_cli)
