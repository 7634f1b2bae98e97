layoutenv_library(agents
  SOURCES
    baselines.cc
    beam.cc
    exploits.cc
    policy.cc
  PUBLIC layoutenv_layout)
