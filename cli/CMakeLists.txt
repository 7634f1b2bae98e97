find_package(CLI11 REQUIRED)

add_executable(layoutenv
  access.cc
  backup.cc
  bench.cc
  broker.cc
  command.cc
  compare.cc
  dataset.cc
  episodes.cc
  eval.cc
  export.cc
  export_output.cc
  fleet.cc
  gateway.cc
  grade.cc
  keygen.cc
  layout_input.cc
  main.cc
  measure.cc
  monitoring.cc
  origin.cc
  outputs.cc
  progress.cc
  prune.cc
  refine.cc
  render.cc
  replay.cc
  replay_pictures.cc
  report.cc
  selection.cc
  serve.cc
  standings.cc
  status.cc
  status_text.cc
  store_files.cc
  study.cc
  table.cc
  verify.cc
  worker.cc
)
target_link_libraries(layoutenv PRIVATE
  CLI11::CLI11
  layoutenv_agents
  layoutenv_analysis
  layoutenv_bench
  layoutenv_broker
  layoutenv_codec
  layoutenv_dataset
  layoutenv_evaluation
  layoutenv_generator
  layoutenv_gateway
  layoutenv_layout
  layoutenv_study
  layoutenv_worker
)
layoutenv_use_precompiled_headers(layoutenv)
# Flags and printing are not worth the time that full optimisation takes. Not -O0: the linker keeps
# these objects' copies of inline functions, such as std::string's, for the whole program.
target_compile_options(layoutenv PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(layoutenv PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
set_source_files_properties(command.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
