layoutenv_test(worker
  SOURCES picture_checks_test.cc request_hash_test.cc service_budget_test.cc session_test.cc
          ../common/wire/snapshot_test.cc
  LIBRARIES layoutenv_worker)
