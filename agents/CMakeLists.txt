layoutenv_library(agents SOURCES *.cc
  PUBLIC layoutenv_engine)
