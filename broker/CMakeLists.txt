find_package(Boost 1.74 CONFIG REQUIRED)

layoutenv_library(broker
  SOURCES dispatcher.cc ledger.cc reception.cc server.cc supervisor.cc
  PUBLIC layoutenv_core
  PRIVATE Boost::headers layoutenv_transport)
target_compile_definitions(layoutenv_broker PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
