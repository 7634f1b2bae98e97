layoutenv_test(agents
  SOURCES
    denoising_test.cc
    playthrough_test.cc
    policy_test.cc
    refinement_test.cc
  LIBRARIES layoutenv_agents layoutenv_dataset layoutenv_generator)
