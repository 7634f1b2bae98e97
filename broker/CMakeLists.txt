layoutenv_library(broker SOURCES *.cc
  PUBLIC layoutenv_transport
  PRIVATE Boost::headers)
target_compile_definitions(layoutenv_broker PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
