find_package(SQLite3 REQUIRED)

layoutenv_test(store SOURCES store_test.cc LIBRARIES layoutenv_store SQLite::SQLite3)
