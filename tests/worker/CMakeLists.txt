layoutenv_test(worker
  SOURCES long_request_test.cc request_hash_test.cc service_budget_test.cc session_test.cc
          ../common/wire/snapshot_test.cc
  LIBRARIES layoutenv_worker)
