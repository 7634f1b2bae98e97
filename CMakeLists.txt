cmake_minimum_required(VERSION 3.22)
project(LayoutEnv VERSION 0.1.0 LANGUAGES CXX)

option(LAYOUTENV_TESTS "Build the tests" ON)
option(LAYOUTENV_WERROR "Treat warnings as errors" OFF)
set(LAYOUTENV_SANITIZERS "" CACHE STRING "A list for -fsanitize")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(common/core)
add_subdirectory(common/codec)
add_subdirectory(common/layout)
add_subdirectory(common/image)
add_subdirectory(dataset/generator)
add_subdirectory(dataset)
add_subdirectory(agents)

add_subdirectory(cli)
add_subdirectory(bench)

if(LAYOUTENV_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
