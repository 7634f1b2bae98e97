find_package(CLI11 REQUIRED)

add_executable(layoutenv
  command.cc
  dataset.cc
  layout_input.cc
  main.cc
  measure.cc
  progress.cc
  render.cc
  table.cc
)
target_link_libraries(layoutenv PRIVATE
  CLI11::CLI11
  layoutenv_codec
  layoutenv_dataset
  layoutenv_layout
)
# Flags and printing are not worth the time that full optimisation takes. Not -O0: the linker keeps
# these objects' copies of inline functions, such as std::string's, for the whole program.
target_compile_options(layoutenv PRIVATE -O1)
set_source_files_properties(command.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

install(TARGETS layoutenv)
