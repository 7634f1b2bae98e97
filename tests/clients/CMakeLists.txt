# Not a test by itself: tests/e2e/test_clients.py runs it.
add_executable(client_driver driver.cc)
target_link_libraries(client_driver PRIVATE layoutenv_client)
target_compile_options(client_driver PRIVATE -O0)
set_target_properties(client_driver PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
