layoutenv_library(wire
  SOURCES observation.cc requests.cc snapshot.cc
  PUBLIC layoutenv_layout layoutenv_transport)
