find_package(cppzmq REQUIRED)

layoutenv_library(transport
  SOURCES envelope.cc link.cc socket.cc status.cc
  PUBLIC cppzmq layoutenv_codec)
