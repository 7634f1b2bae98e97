find_package(SQLite3 REQUIRED)

layoutenv_test(store SOURCES contract_test.cc setup_test.cc store_test.cc
               LIBRARIES layoutenv_store PkgConfig::Pq SQLite::SQLite3)
