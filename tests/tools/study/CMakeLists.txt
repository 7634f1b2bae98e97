layoutenv_test(study SOURCES study_test.cc LIBRARIES layoutenv_dataset layoutenv_study)
