add_library(zeno_rig STATIC marksman.c players.c rig.c ${PROJECT_SOURCE_DIR}/client/bots/bot.c)
target_include_directories(zeno_rig PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(zeno_rig PRIVATE -Wall -Wextra)
target_link_libraries(zeno_rig PUBLIC zeno_client zeno_match)
