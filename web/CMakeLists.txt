# The page's files are built into the program.
file(GLOB web_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_files})
set(WEB_FILES "")
foreach(path IN LISTS web_files)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" content)
  string(APPEND WEB_FILES "{\"${name}\", R\"web(${content})web\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/web_files.inc CONTENT "@WEB_FILES@" @ONLY)

layoutenv_library(web SOURCES *.cc
  PUBLIC layoutenv_gateway
  PRIVATE layoutenv_agents layoutenv_analysis layoutenv_dataset)
target_include_directories(layoutenv_web PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
# A change to the page then compiles nothing else.
set_source_files_properties(files.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
