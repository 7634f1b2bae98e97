layoutenv_library(analysis
  SOURCES
    archive.cc
    attempts.cc
    comparison.cc
    dataset_versions.cc
    export_chat.cc
    export_line.cc
    export_prompts.cc
    export_table.cc
    grouping.cc
    leaderboard.cc
    report.cc
    report_figures.cc
    report_page.cc
    rescorer.cc
    times.cc
    verify.cc
  PUBLIC layoutenv_playback
  PRIVATE layoutenv_dataset)
include(report_style.cmake)
