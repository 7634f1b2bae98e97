layoutenv_test(generator
  SOURCES backdrop_test.cc generator_test.cc
  LIBRARIES layoutenv_generator)
