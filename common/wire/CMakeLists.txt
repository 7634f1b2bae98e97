layoutenv_library(wire
  SOURCES replies.cc requests.cc snapshot.cc
  PUBLIC layoutenv_engine layoutenv_transport)
