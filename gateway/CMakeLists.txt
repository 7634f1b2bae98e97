find_package(Boost 1.74 CONFIG REQUIRED)
# Its CMake package would demand the HTTP server and client that it can also bring.
pkg_check_modules(Prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

# The description of the routes is built into the program.
set(description "${PROJECT_SOURCE_DIR}/schema/openapi.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${description}")
file(READ "${description}" OPENAPI)
file(CONFIGURE OUTPUT generated/openapi.inc CONTENT "R\"json(@OPENAPI@)json\"" @ONLY)

# So is the web page.
file(GLOB web_files CONFIGURE_DEPENDS web/*.html web/*.css web/*.js web/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_files})
set(WEB_FILES "")
foreach(path IN LISTS web_files)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" content)
  string(APPEND WEB_FILES "{\"${name}\", R\"web(${content})web\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/web_files.inc CONTENT "@WEB_FILES@" @ONLY)

set(protocol_sources
  catalogue.cc dataset_folders.cc episodes.cc http.cc json_reader.cc metrics.cc near_misses.cc
  origins.cc peers.cc placement.cc replies.cc requests.cc routes.cc session.cc step_batcher.cc token.cc)
set(network_sources http_connection.cc listener.cc server.cc websocket_connection.cc)
set(page_sources
  page/advice.cc page/api.cc page/dropped_file.cc page/side_thread.cc page/standings.cc)

layoutenv_library(gateway
  SOURCES ${protocol_sources} ${network_sources} ${page_sources} page/files.cc
  PUBLIC layoutenv_client
  PRIVATE Boost::headers PkgConfig::Prometheus PkgConfig::Sodium
          layoutenv_agents layoutenv_analysis layoutenv_dataset)
target_include_directories(layoutenv_gateway PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(layoutenv_gateway PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
if(Boost_VERSION VERSION_LESS 1.81)  # Later, Beast's own view converts to the standard one.
  target_compile_definitions(layoutenv_gateway PRIVATE BOOST_BEAST_USE_STD_STRING_VIEW)
endif()

# Beast is slow to compile, so one unit sees it.
set_target_properties(layoutenv_gateway PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${protocol_sources} PROPERTIES UNITY_GROUP protocol)
set_source_files_properties(${network_sources} PROPERTIES UNITY_GROUP network)
set_source_files_properties(${page_sources} PROPERTIES UNITY_GROUP page)
