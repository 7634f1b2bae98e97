find_package(SQLite3 REQUIRED)

layoutenv_library(kernels
  SOURCES kernels.cc
  PUBLIC layoutenv_engine
  PRIVATE layoutenv_generator layoutenv_wire)

layoutenv_library(bench
  SOURCES
    bare_store.cc cases.cc load.cc process_usage.cc relay.cc scratch_database.cc served_fleet.cc
    suite.cc testbed.cc
  PUBLIC layoutenv_client layoutenv_kernels layoutenv_store
  PRIVATE PkgConfig::Pq SQLite::SQLite3)

add_executable(generator_study EXCLUDE_FROM_ALL generator_study.cc)
target_link_libraries(generator_study PRIVATE layoutenv_generator)

add_executable(websocket_load EXCLUDE_FROM_ALL websocket_load.cc)
target_link_libraries(websocket_load PRIVATE layoutenv_core)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(kernel_benchmark EXCLUDE_FROM_ALL kernel_benchmark.cc)
  target_link_libraries(kernel_benchmark PRIVATE benchmark::benchmark layoutenv_kernels)
endif()
