layoutenv_library(mcp SOURCES *.cc
  PUBLIC layoutenv_gateway
  PRIVATE layoutenv_agents layoutenv_analysis layoutenv_render)
layoutenv_embed(layoutenv_mcp tools.inc "${CMAKE_CURRENT_SOURCE_DIR}/tools.json")
# A model takes far longer over a call than this code does, so it is not worth full optimisation.
target_compile_options(layoutenv_mcp PRIVATE $<$<CONFIG:Release>:-O1>)
