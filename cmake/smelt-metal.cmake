# Compiles one file of smelt's MSL to a .metallib with Apple's compiler, at the version and with the
# settings that the file asks for.
#
#   cmake -DSOURCE=a.metal -DOUTPUT=a.metallib -DSDK=macosx [-DFLAGS=FLAG;...] -P smelt-metal.cmake
cmake_minimum_required(VERSION 3.25)

file(REMOVE ${OUTPUT})
file(READ ${SOURCE} text)
string(REGEX MATCH "^(//[^\n]*\n)*" notes "${text}")
if(NOT notes MATCHES "Needs MSL ([0-9]+\\.[0-9]+)")
  message(FATAL_ERROR " ${SOURCE} does not start with the MSL version that it needs")
endif()
set(version ${CMAKE_MATCH_1})

# From 3.0 there is one language for all systems.
if(version VERSION_GREATER_EQUAL 3.0)
  set(flags -std=metal${version})
elseif(SDK MATCHES "^macosx")
  set(flags -std=macos-metal${version})
else()
  set(flags -std=ios-metal${version})
endif()
if(notes MATCHES "without fast math")
  list(APPEND flags -fno-fast-math)
endif()
if(notes MATCHES "preserveInvariance")
  list(APPEND flags -fpreserve-invariance)
endif()
if(text MATCHES " os_log_default\\.log\\(")
  list(APPEND flags -fmetal-enable-logging)
endif()

execute_process(COMMAND xcrun -sdk ${SDK} metal ${flags} ${FLAGS} -o ${OUTPUT} ${SOURCE} RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  file(REMOVE ${OUTPUT})
  message(FATAL_ERROR " Apple's compiler failed on ${SOURCE}")
endif()
