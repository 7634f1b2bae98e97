find_package(Boost 1.74 CONFIG REQUIRED)

# The description of the routes is built into the program.
set(description "${PROJECT_SOURCE_DIR}/schema/openapi.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${description}")
file(READ "${description}" OPENAPI)
file(CONFIGURE OUTPUT generated/openapi.inc CONTENT "R\"json(@OPENAPI@)json\"" @ONLY)

set(protocol_sources
  catalogue.cc episodes.cc http.cc origins.cc peers.cc placement.cc replies.cc requests.cc
  routes.cc session.cc step_batcher.cc)
set(network_sources http_connection.cc listener.cc server.cc websocket_connection.cc)

layoutenv_library(gateway
  SOURCES ${protocol_sources} ${network_sources}
  PUBLIC layoutenv_client
  PRIVATE Boost::headers PkgConfig::Sodium)
target_include_directories(layoutenv_gateway PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_definitions(layoutenv_gateway PRIVATE
  BOOST_ASIO_DISABLE_CO_AWAIT BOOST_BEAST_USE_STD_STRING_VIEW)

# Beast is slow to compile, so one unit sees it. The time goes to system calls, not to this code.
set_target_properties(layoutenv_gateway PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${protocol_sources} PROPERTIES UNITY_GROUP protocol)
set_source_files_properties(${network_sources} PROPERTIES UNITY_GROUP network)
target_compile_options(layoutenv_gateway PRIVATE $<$<CONFIG:Release>:-O1>)
