# Its CMake package would demand the HTTP server and client that it can also bring.
pkg_check_modules(Prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

set(protocol_sources
  catalogue.cc dataset_folders.cc episodes.cc http.cc metrics.cc near_misses.cc
  origins.cc peers.cc placement.cc replies.cc requests.cc routes.cc session.cc side_thread.cc
  step_batcher.cc token.cc)
set(network_sources http_connection.cc listener.cc server.cc websocket_connection.cc)

layoutenv_library(gateway
  SOURCES ${protocol_sources} ${network_sources}
  PUBLIC layoutenv_client
  PRIVATE Boost::headers PkgConfig::Prometheus PkgConfig::Sodium)
layoutenv_embed(layoutenv_gateway openapi.inc "${PROJECT_SOURCE_DIR}/schema/openapi.json")
target_compile_definitions(layoutenv_gateway PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
if(Boost_VERSION VERSION_LESS 1.81)  # Later, Beast's own view converts to the standard one.
  target_compile_definitions(layoutenv_gateway PRIVATE BOOST_BEAST_USE_STD_STRING_VIEW)
endif()

# Beast is slow to compile, so one unit sees it.
set_target_properties(layoutenv_gateway PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${protocol_sources} PROPERTIES UNITY_GROUP protocol)
set_source_files_properties(${network_sources} PROPERTIES UNITY_GROUP network)

add_subdirectory(mcp)
