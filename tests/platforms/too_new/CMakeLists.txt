# This must fail to build for macOS 11 and iOS 14, which shows that their checks are on.
cmake_minimum_required(VERSION 3.25)
project(too_new LANGUAGES CXX)
add_library(too_new STATIC too_new.cpp)
target_compile_features(too_new PRIVATE cxx_std_20)
