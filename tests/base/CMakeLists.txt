zeno_suite(base SOURCES histogram_test.c log_test.c text_test.c LIBRARIES zeno_base)
