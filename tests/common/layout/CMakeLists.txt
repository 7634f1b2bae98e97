layoutenv_test(layout
  SOURCES
    action_test.cc
    saliency_map_test.cc
    simulation_test.cc
  LIBRARIES layoutenv_layout)
