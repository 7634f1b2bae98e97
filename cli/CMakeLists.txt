find_package(CLI11 REQUIRED)

# The tests link these objects into a second program, which has one more ruleset.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(layoutenv_cli OBJECT ${sources})
target_link_libraries(layoutenv_cli PUBLIC
  CLI11::CLI11 layoutenv_agents layoutenv_analysis layoutenv_bench layoutenv_broker
  layoutenv_evaluation layoutenv_generator layoutenv_mcp layoutenv_study layoutenv_web
  layoutenv_worker)
add_executable(layoutenv)
target_link_libraries(layoutenv PRIVATE layoutenv_cli)
layoutenv_use_precompiled_headers(layoutenv_cli)
# Flags and printing are not worth the time that full optimisation takes. Not -O0: the linker keeps
# these objects' copies of inline functions, such as std::string's, for the whole program.
target_compile_options(layoutenv_cli PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(layoutenv_cli PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(command.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
