if(NOT LAYOUTENV_SANITIZERS STREQUAL thread)
  return()
endif()

add_library(zmq_order OBJECT zmq_order.cc)
target_link_options(zmq_order INTERFACE
  LINKER:--wrap=zmq_msg_init_data,--wrap=zmq_msg_recv,--wrap=zmq_msg_send)
foreach(program IN ITEMS layoutenv client_driver)
  target_link_libraries(${program} PRIVATE zmq_order)
endforeach()

add_executable(planted_race planted_race.cc)
target_link_libraries(planted_race PRIVATE Threads::Threads)

add_custom_target(threaded)
add_dependencies(threaded planted_race layoutenv client_driver render_test store_test
                 worker_test)
