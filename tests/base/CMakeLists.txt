zeno_suite(base SOURCES file_test.c histogram_test.c log_test.c text_test.c LIBRARIES zeno_base)
