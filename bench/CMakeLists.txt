layoutenv_library(bench SOURCES load.cc relay.cc PUBLIC layoutenv_client)

add_executable(generator_study EXCLUDE_FROM_ALL generator_study.cc)
target_link_libraries(generator_study PRIVATE layoutenv_generator layoutenv_starts)
