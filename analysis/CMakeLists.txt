layoutenv_library(analysis SOURCES *.cc
  PUBLIC layoutenv_dataset layoutenv_store layoutenv_wire
  PRIVATE layoutenv_generator)
layoutenv_embed(layoutenv_analysis report_style.inc "${PROJECT_SOURCE_DIR}/web/page/base.css"
                "${CMAKE_CURRENT_SOURCE_DIR}/report.css")
layoutenv_embed(layoutenv_analysis prompt.inc
                "${PROJECT_SOURCE_DIR}/clients/python/layoutenv/agent/prompt.json")
