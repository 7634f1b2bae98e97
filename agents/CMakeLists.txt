layoutenv_library(agents
  SOURCES
    baselines.cc
    beam.cc
    exploits.cc
    policy.cc
    refinement.cc sweep.cc
  PUBLIC layoutenv_layout)
