layoutenv_test(worker
  SOURCES request_hash_test.cc session_test.cc ../common/wire/snapshot_test.cc
  LIBRARIES layoutenv_worker)
