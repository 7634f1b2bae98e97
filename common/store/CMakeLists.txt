find_package(SQLite3 REQUIRED)

# The migrations are built into the program, in the order of their names.
file(GLOB migration_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schema/sqlite/*.sql")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migration_files})
foreach(file IN LISTS migration_files)
  file(READ "${file}" sql)
  string(APPEND MIGRATIONS "R\"sql(${sql})sql\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/sqlite_migrations.inc CONTENT "@MIGRATIONS@" @ONLY)

layoutenv_library(store
  SOURCES
    episode.cc
    sqlite/database.cc
    sqlite/folder.cc
    sqlite/reader.cc
    sqlite/schema.cc
    sqlite/writer.cc
    store.cc
  PUBLIC layoutenv_codec layoutenv_layout
  PRIVATE SQLite::SQLite3)
target_include_directories(layoutenv_store PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
