find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

layoutenv_test(render
  SOURCES bitmap_test.cc deflater_test.cc render_test.cc tags_test.cc typesetter_test.cc
  LIBRARIES ZLIB::ZLIB layoutenv_render JPEG::JPEG PkgConfig::Isal PNG::PNG)
