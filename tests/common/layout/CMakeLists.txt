layoutenv_test(layout
  SOURCES
    saliency_map_test.cc
  LIBRARIES layoutenv_layout)
