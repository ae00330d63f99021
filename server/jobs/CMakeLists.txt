zeno_library(zeno_jobs job.c)
target_link_libraries(zeno_jobs PUBLIC zeno_base PkgConfig::LIBUV)
