layoutenv_library(starts SOURCES starts.cc PUBLIC layoutenv_layout)
