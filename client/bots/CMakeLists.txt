zeno_library(zeno_capacity capacity.c)
target_link_libraries(zeno_capacity PUBLIC zeno_client_run)

zeno_program(zeno-bots bot.c log_filter.c main.c progress.c swarm.c)
target_link_libraries(zeno-bots PRIVATE zeno_capacity zeno_brains zeno_client_run)
