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

layoutenv_library(store
  SOURCES
    episode.cc
    postgres/connection.cc
    postgres/database.cc
    postgres/group.cc
    postgres/reader.cc
    postgres/schema.cc
    postgres/server.cc
    postgres/url.cc
    postgres/values.cc
    postgres/writer.cc
    prune.cc
    setup.cc
    sqlite/backup.cc
    sqlite/copy.cc
    sqlite/database.cc
    sqlite/deleter.cc
    sqlite/files.cc
    sqlite/folder.cc
    sqlite/log.cc
    sqlite/manifest.cc
    sqlite/orders.cc
    sqlite/reader.cc
    sqlite/reader_check.cc
    sqlite/reader_listing.cc
    sqlite/reserve.cc
    sqlite/schema.cc
    sqlite/served_shard.cc
    sqlite/step_queue.cc
    sqlite/step_sweeper.cc
    sqlite/writer.cc
    store.cc
    store_reader.cc
  PUBLIC layoutenv_codec layoutenv_layout
  PRIVATE PkgConfig::Pq SQLite::SQLite3)
target_include_directories(layoutenv_store PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
