layoutenv_test(worker
  SOURCES session_test.cc ../common/wire/snapshot_test.cc
  LIBRARIES layoutenv_worker)
