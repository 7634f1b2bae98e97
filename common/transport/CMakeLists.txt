find_package(cppzmq REQUIRED)

layoutenv_library(transport
  SOURCES dialer.cc envelope.cc file_limit.cc keys.cc link.cc socket.cc status.cc
  PUBLIC cppzmq layoutenv_codec)
