zeno_library(zeno_agenda agenda.c)
target_link_libraries(zeno_agenda PUBLIC zeno_base)

zeno_program(zeno-bots bot.c main.c progress.c swarm.c)
target_link_libraries(zeno-bots PRIVATE zeno_agenda zeno_brains zeno_client_run)
