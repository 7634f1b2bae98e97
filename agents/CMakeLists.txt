pkg_check_modules(Clp REQUIRED IMPORTED_TARGET GLOBAL clp)

layoutenv_library(agents SOURCES *.cc
  PUBLIC layoutenv_engine
  PRIVATE PkgConfig::Clp)
