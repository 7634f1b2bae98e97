layoutenv_test(agents
  SOURCES
    playthrough_test.cc
    policy_test.cc
  LIBRARIES layoutenv_agents layoutenv_dataset layoutenv_generator)
