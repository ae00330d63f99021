zeno_library(zeno_web page_files.c routes.c site.c visitors.c)
target_link_libraries(zeno_web PUBLIC zeno_http zeno_transport Threads::Threads PRIVATE PkgConfig::SODIUM)
