layoutenv_library(study
  SOURCES
    designs.cc
    searches.cc
    tasks.cc
    trials.cc
  PUBLIC layoutenv_layout
  PRIVATE layoutenv_agents layoutenv_generator layoutenv_starts Threads::Threads)
