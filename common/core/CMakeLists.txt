find_package(spdlog REQUIRED)

layoutenv_library(core SOURCES *.cc
  PUBLIC fmt::fmt tl::expected Threads::Threads
  PRIVATE PkgConfig::Sodium spdlog::spdlog)
set_source_files_properties(version.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS LAYOUTENV_VERSION="${PROJECT_VERSION}")
