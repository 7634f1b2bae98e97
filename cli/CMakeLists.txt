find_package(CLI11 REQUIRED)

add_executable(layoutenv
  command.cc
  main.cc
  progress.cc
  table.cc
)
target_link_libraries(layoutenv PRIVATE
  CLI11::CLI11
  layoutenv_codec
  layoutenv_layout
)
# Flags and printing are not worth the time that optimising them takes.
target_compile_options(layoutenv PRIVATE -O0)
set_source_files_properties(command.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

install(TARGETS layoutenv)
