# Installs the drop-in, then builds and runs host/ against it.
cmake_minimum_required(VERSION 3.25)
set(work ${BUILD}/tests/spvc/installed)
set(prefix ${work}/usr/${LIBDIR}/smelt-spvc)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_smelt)
  run(${ARGN})
  if(NOT output MATCHES "by smelt.*kernel void k\\(")
    message(FATAL_ERROR "${ARGN} did not use the drop-in:\n${output}")
  endif()
endfunction()

file(REMOVE_RECURSE ${work})
run(${CMAKE_COMMAND} --install ${BUILD} --component spvc --prefix ${work}/usr)
file(GLOB_RECURSE files ${work}/usr/*)
foreach(file IN LISTS files)
  cmake_path(IS_PREFIX prefix ${file} is_within)
  if(NOT is_within)
    message(FATAL_ERROR "${file} could overwrite a file of SPIRV-Cross")
  endif()
endforeach()

run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/host -B ${work}/host -G Ninja
    -DCMAKE_PREFIX_PATH=${prefix} -DSMELT_SPVC_INCLUDE_DIR=${INCLUDE})
run(${CMAKE_COMMAND} --build ${work}/host)
foreach(host cmake_shared cmake_static pkg_config_shared pkg_config_static)
  expect_smelt(${work}/host/${host})
endforeach()

# A host that was linked to SPIRV-Cross itself gets the drop-in by its soname.
load_cache(${work}/host READ_WITH_PREFIX host_ CMAKE_C_COMPILER)
run(${host_CMAKE_C_COMPILER} ${CMAKE_CURRENT_LIST_DIR}/host/host.c -I${INCLUDE} ${REFERENCE} -o ${work}/linked)
expect_smelt(${CMAKE_COMMAND} -E env LD_LIBRARY_PATH=${prefix}/lib DYLD_LIBRARY_PATH=${prefix}/lib ${work}/linked)
