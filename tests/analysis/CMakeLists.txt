layoutenv_test(analysis SOURCES times_test.cc LIBRARIES layoutenv_analysis)
