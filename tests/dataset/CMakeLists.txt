layoutenv_test(dataset
  SOURCES
    catalog_test.cc
    pptx_test.cc
    priors_test.cc
    published_metrics_test.cc
    reader_test.cc
    saliency_test.cc
    splits_test.cc
    saliency_tiles_test.cc
  LIBRARIES layoutenv_dataset layoutenv_generator)
