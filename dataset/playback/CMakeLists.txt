layoutenv_library(playback
  SOURCES playback.cc reports.cc
  PUBLIC layoutenv_store layoutenv_wire
  PRIVATE layoutenv_dataset layoutenv_generator)
