find_package(CLI11 REQUIRED)

add_subdirectory(json)
add_subdirectory(explain)

# All but the program's entry, for the tests and the corpus check to link.
add_library(smelt_commands STATIC
  arguments.cpp
  check_arguments.cpp
  failure.cpp
  file_commands.cpp
  folder_command.cpp
  link_command.cpp
  manual.cpp
  option_flags.cpp
  overwrites.cpp
  parser_parts.cpp
  summary.cpp
  translation.cpp)
target_link_libraries(smelt_commands PUBLIC smelt_input smelt_json PRIVATE smelt_explain CLI11::CLI11)

# The entry. It is linked with one of the two libraries below, so turning the checks on
# compiles nothing twice.
add_library(smelt_main OBJECT main.cpp standard_streams.cpp)
target_link_libraries(smelt_main PRIVATE smelt_commands)

add_library(smelt_no_checks STATIC EXCLUDE_FROM_ALL no_checks.cpp)
target_compile_definitions(smelt_no_checks PRIVATE SMELT_CHECK_PACKAGES="${check_packages}")
target_link_libraries(smelt_no_checks PRIVATE smelt_commands)

if(with_checks)
  add_library(smelt_checks STATIC check_commands.cpp fuzz_command.cpp reduce_command.cpp)
  target_link_libraries(smelt_checks PRIVATE smelt_commands smelt_amber smelt_fuzz smelt_reduce smelt_suite)
endif()

add_executable(smelt_cli)
set_target_properties(smelt_cli PROPERTIES OUTPUT_NAME smelt EXPORT_NAME cli)
add_executable(smelt::cli ALIAS smelt_cli)
target_link_libraries(smelt_cli PRIVATE smelt_main $<IF:$<BOOL:${with_checks}>,smelt_checks,smelt_no_checks>)

# A build system starts the command once for each shader, and loading the C++ runtime takes longer
# than translating one. Some systems lack the static runtime.
option(SMELT_QUICK_START "On Linux, link the command with a static C++ runtime" ON)
if(SMELT_QUICK_START AND LINUX AND NOT SMELT_LIBFUZZER)
  set(quick_start_flags -static-libstdc++ -static-libgcc LINKER:--gc-sections)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "${quick_start_flags}" SMELT_LINKS_FOR_QUICK_START)
  if(SMELT_LINKS_FOR_QUICK_START)
    target_link_options(smelt_cli PRIVATE ${quick_start_flags})
  endif()
endif()

if(SMELT_INSTALL)
  install(TARGETS smelt_cli EXPORT smelt-targets)
endif()
if(SMELT_INSTALL AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET smelt_cli POST_BUILD BYPRODUCTS smelt.1 smelt.bash _smelt
    COMMAND smelt_cli --manual man > smelt.1
    COMMAND smelt_cli --manual bash > smelt.bash
    COMMAND smelt_cli --manual zsh > _smelt)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/smelt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/smelt.bash RENAME smelt
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_smelt DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()
