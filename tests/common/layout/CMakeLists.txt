layoutenv_test(layout
  SOURCES
    action_test.cc
    saliency_map_test.cc
    simulation_test.cc
    tracker_test.cc
  LIBRARIES layoutenv_layout)
layoutenv_test(standard SOURCES standard_test.cc LIBRARIES layoutenv_layout)
