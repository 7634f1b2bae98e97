layoutenv_test(worker SOURCES session_test.cc LIBRARIES layoutenv_worker)
