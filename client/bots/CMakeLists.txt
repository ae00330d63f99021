zeno_library(zeno_agenda agenda.c)
target_link_libraries(zeno_agenda PUBLIC zeno_base)

zeno_library(zeno_capacity capacity.c)
target_link_libraries(zeno_capacity PUBLIC zeno_client_run)

zeno_program(zeno-bots bot.c main.c progress.c swarm.c voice.c)
target_link_libraries(zeno-bots PRIVATE zeno_agenda zeno_capacity zeno_brains zeno_client_run)
