layoutenv_library(worker SOURCES *.cc
  PUBLIC layoutenv_dataset layoutenv_store layoutenv_wire
  PRIVATE layoutenv_agents layoutenv_analysis layoutenv_generator)
set_target_properties(layoutenv_worker PROPERTIES UNITY_BUILD_BATCH_SIZE 4)
