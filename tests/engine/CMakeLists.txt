# These two link the engine and nothing else of the project's.
layoutenv_test(engine
  SOURCES action_test.cc episode_test.cc saliency_map_test.cc simulation_test.cc tracker_test.cc
  LIBRARIES layoutenv_engine)
layoutenv_test(standard SOURCES brief_test.cc designer_actions_test.cc standard_test.cc LIBRARIES layoutenv_engine)

layoutenv_test(generated_designs SOURCES arrays_test.cc faults_test.cc starts_test.cc LIBRARIES layoutenv_generator)

add_executable(layoutenv_with_toy_rules toy_ruleset.cc)
target_link_libraries(layoutenv_with_toy_rules PRIVATE layoutenv_cli)
set_target_properties(layoutenv_with_toy_rules PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
