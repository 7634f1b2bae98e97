layoutenv_library(image
  SOURCES bitmap.cc look.cc
  PUBLIC layoutenv_layout)
