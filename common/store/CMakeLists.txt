find_package(SQLite3 REQUIRED)
pkg_check_modules(Pq REQUIRED IMPORTED_TARGET GLOBAL libpq)

# The migrations are built into the program, in the order of their names.
foreach(kind IN ITEMS postgres sqlite)
  file(GLOB migration_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schema/${kind}/*.sql")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migration_files})
  set(MIGRATIONS "")
  foreach(file IN LISTS migration_files)
    file(READ "${file}" sql)
    string(APPEND MIGRATIONS "R\"sql(${sql})sql\",\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${kind}_migrations.inc CONTENT "@MIGRATIONS@" @ONLY)
endforeach()

layoutenv_library(store SOURCES *.cc postgres/*.cc sqlite/*.cc
  PUBLIC layoutenv_codec layoutenv_engine
  PRIVATE PkgConfig::Pq SQLite::SQLite3)
target_include_directories(layoutenv_store PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
