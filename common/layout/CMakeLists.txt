layoutenv_library(layout
  SOURCES
    action.cc
    classic.cc
    feedback.cc
    grade.cc
    ruleset.cc
    saliency_map.cc
    sample.cc
    scorer.cc
    simulation.cc
    standard.cc
    standard_roles.cc
    task.cc
  PUBLIC layoutenv_core)
set_target_properties(layoutenv_layout PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
# The tests take millions of steps.
if(LAYOUTENV_SANITIZERS)
  target_compile_options(layoutenv_layout PRIVATE -O1)
  set_target_properties(layoutenv_layout PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
