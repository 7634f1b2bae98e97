layoutenv_library(client SOURCES connection.cc PUBLIC layoutenv_wire)
