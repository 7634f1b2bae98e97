find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET GLOBAL libisal)
pkg_check_modules(PangoCairo REQUIRED IMPORTED_TARGET GLOBAL pangocairo>=1.44 fontconfig)
pkg_check_modules(WebP REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpmux)

layoutenv_library(render SOURCES *.cc
  PUBLIC layoutenv_engine
  PRIVATE JPEG::JPEG PNG::PNG PkgConfig::Isal PkgConfig::PangoCairo PkgConfig::WebP
          ${CMAKE_DL_LIBS})
# These loop over every pixel of every picture, and GCC vectorises such loops only from -O3.
set_source_files_properties(bitmap.cc png_writer.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
