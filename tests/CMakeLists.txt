find_package(GTest REQUIRED)

add_subdirectory(clients)
add_subdirectory(render)
add_subdirectory(common/core)
add_subdirectory(engine)
add_subdirectory(common/store)
add_subdirectory(dataset)
add_subdirectory(dataset/generator)
add_subdirectory(broker)
add_subdirectory(gateway)
add_subdirectory(worker)
add_subdirectory(agents)
add_subdirectory(analysis)
add_subdirectory(tools/study)
add_subdirectory(fuzz)
add_subdirectory(threads)

# Other builds compile these. This target shows them to clang-tidy.
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL
  ../clients/cpp/example/greedy_agent.cc e2e/power_cut.cc fuzz/libfuzzer.cc threads/planted_race.cc
  threads/zmq_order.cc)
set_target_properties(built_elsewhere PROPERTIES UNITY_BUILD OFF)
target_link_libraries(built_elsewhere PRIVATE layoutenv_client)
target_compile_definitions(built_elsewhere PRIVATE LAYOUTENV_FUZZ_TARGET=Wire)
target_include_directories(built_elsewhere PRIVATE "${PROJECT_BINARY_DIR}/clients/cpp")
