zeno_library(zeno_base error.c histogram.c log.c text.c)
