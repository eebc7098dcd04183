add_library(smelt_variants STATIC crash_note.cpp shader_list.cpp variant.cpp)
target_link_libraries(smelt_variants PUBLIC smelt_input)

add_library(smelt_msl_checker STATIC checker.cpp)
target_link_libraries(smelt_msl_checker PUBLIC smelt_commands)

add_executable(smelt_corpus main.cpp translation.cpp)
set_target_properties(smelt_corpus PROPERTIES OUTPUT_NAME smelt-corpus)
target_link_libraries(smelt_corpus PRIVATE smelt_msl_checker smelt_variants)

add_subdirectory(cross_suite)
# The tests of this folder ask for smelt_corpus, and run both programs.
add_dependencies(smelt_corpus smelt_cross_suite)

add_executable(smelt_replay replay.cpp)
set_target_properties(smelt_replay PROPERTIES OUTPUT_NAME smelt-replay)
target_link_libraries(smelt_replay PRIVATE smelt_variants smelt_api smelt_cfg_verify smelt_spirv)

if(with_checks)
  add_library(smelt_faults STATIC faults.cpp)
  target_link_libraries(smelt_faults PUBLIC smelt_verify)

  add_executable(smelt_corpus_sweep slots.cpp sweep.cpp)
  set_target_properties(smelt_corpus_sweep PROPERTIES OUTPUT_NAME smelt-sweep)
  target_link_libraries(smelt_corpus_sweep PRIVATE smelt_faults smelt_variants)
endif()
