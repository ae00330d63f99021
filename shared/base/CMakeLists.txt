zeno_library(zeno_base error.c histogram.c log.c log_limit.c text.c)
