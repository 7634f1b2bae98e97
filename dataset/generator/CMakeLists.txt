layoutenv_library(generator SOURCES *.cc
  PUBLIC layoutenv_render layoutenv_engine)
