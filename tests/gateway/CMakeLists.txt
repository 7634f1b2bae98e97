layoutenv_test(gateway
  SOURCES episodes_test.cc origins_test.cc peers_test.cc placement_test.cc step_batcher_test.cc
  LIBRARIES layoutenv_gateway)
