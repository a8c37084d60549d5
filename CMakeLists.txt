cmake_minimum_required(VERSION 3.21)
project(bt VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A plugin-based constraint solving framework")

# Under FetchContent the SDK needs no library, and bt::solver is built only if it is linked.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
endif()
option(BT_BUILD_PLUGINS "Build the shipped plugins" ${PROJECT_IS_TOP_LEVEL})
option(BT_BUILD_RUNNER "Build bt-run" ${BT_BUILD_PLUGINS})
option(BT_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
set(BT_SANITIZERS "" CACHE STRING "For -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Raise it when a program built against the last release would have to be compiled again.
set(BT_LIBRARY_VERSION 1)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/warnings.cmake)
include(cmake/layers.cmake)
include(cmake/bt-add-plugin.cmake)

add_subdirectory(core/sdk)
include(cmake/solver.cmake)
if(BT_BUILD_RUNNER)
  foreach(folder core/check core/run cli core/run/cluster/mpi)
    add_subdirectory(${folder})
  endforeach()
endif()
if(BT_BUILD_PLUGINS)
  add_subdirectory(plugins)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
