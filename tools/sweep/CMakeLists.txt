find_package(Boost REQUIRED)

add_library(smelt_sweep STATIC junit.cpp sweep.cpp)
target_link_libraries(smelt_sweep PUBLIC smelt_input PRIVATE Boost::headers)
