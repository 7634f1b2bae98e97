layoutenv_library(codec
  SOURCES codec.cc json.cc value.cc
  PUBLIC layoutenv_core
  PRIVATE PkgConfig::Sodium)
target_include_directories(layoutenv_codec SYSTEM PUBLIC $<BUILD_INTERFACE:${MSGPACK_INCLUDE_DIR}>)
target_compile_definitions(layoutenv_codec PUBLIC MSGPACK_NO_BOOST)
