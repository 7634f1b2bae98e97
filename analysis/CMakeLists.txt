layoutenv_library(analysis
  SOURCES
    archive.cc
    leaderboard.cc
    times.cc
    verify.cc
  PUBLIC layoutenv_playback)
