layoutenv_library(playback
  SOURCES artwork.cc origin.cc playback.cc reports.cc type_code.cc
  PUBLIC layoutenv_image layoutenv_store layoutenv_wire
  PRIVATE layoutenv_dataset layoutenv_generator)
