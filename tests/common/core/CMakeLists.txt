layoutenv_test(core
  SOURCES files_test.cc lru_cache_test.cc numbers_test.cc text_test.cc ../codec/codec_test.cc
  LIBRARIES layoutenv_codec)
