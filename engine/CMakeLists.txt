layoutenv_library(engine SOURCES *.cc rules/*.cc rules/*/*.cc
  PUBLIC layoutenv_codec)
set_target_properties(layoutenv_engine PROPERTIES UNITY_BUILD_BATCH_SIZE 32)
# The tests take millions of steps.
if(LAYOUTENV_SANITIZERS)
  target_compile_options(layoutenv_engine PRIVATE -O1)
  set_target_properties(layoutenv_engine PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
