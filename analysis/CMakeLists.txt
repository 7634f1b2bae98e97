layoutenv_library(analysis
  SOURCES
    archive.cc
    export_chat.cc
    export_line.cc
    export_prompts.cc
    export_table.cc
    leaderboard.cc
    report.cc
    report_figures.cc
    report_page.cc
    times.cc
    verify.cc
  PUBLIC layoutenv_playback)
include(report_style.cmake)
