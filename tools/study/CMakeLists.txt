layoutenv_library(study SOURCES *.cc
  PUBLIC layoutenv_engine
  PRIVATE layoutenv_agents Threads::Threads)
