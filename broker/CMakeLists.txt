find_package(Boost 1.74 CONFIG REQUIRED)

layoutenv_library(broker
  SOURCES authenticator.cc client_frontend.cc dispatcher.cc info.cc server.cc status_counters.cc
          supervisor.cc
  PUBLIC layoutenv_transport
  PRIVATE Boost::headers)
target_compile_definitions(layoutenv_broker PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
