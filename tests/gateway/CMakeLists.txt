layoutenv_test(gateway
  SOURCES origins_test.cc peers_test.cc placement_test.cc step_batcher_test.cc
  LIBRARIES layoutenv_gateway)
