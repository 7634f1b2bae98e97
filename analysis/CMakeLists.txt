layoutenv_library(analysis
  SOURCES leaderboard.cc verify.cc
  PUBLIC layoutenv_playback)
