add_executable(smelt_corpus checker.cpp crash_note.cpp main.cpp trial.cpp variant.cpp)
set_target_properties(smelt_corpus PROPERTIES OUTPUT_NAME smelt-corpus)
target_link_libraries(smelt_corpus PRIVATE smelt_commands)
