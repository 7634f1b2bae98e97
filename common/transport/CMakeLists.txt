find_package(cppzmq REQUIRED)

layoutenv_library(transport SOURCES *.cc
  PUBLIC cppzmq layoutenv_codec)
