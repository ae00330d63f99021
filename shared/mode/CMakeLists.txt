zeno_library(zeno_mode actions.c fair_play.c free_for_all.c loader.c neighbours.c queries.c runner.c services.c
  entities.c entity_intake.c game.c inputs.c sweeps.c touches.c)
target_include_directories(zeno_mode PUBLIC ../include)
target_link_libraries(zeno_mode PUBLIC zeno_sim zeno_map zeno_settings)
