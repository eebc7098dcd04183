add_subdirectory(support)
add_subdirectory(input)
add_subdirectory(cli)
add_subdirectory(corpus EXCLUDE_FROM_ALL)
