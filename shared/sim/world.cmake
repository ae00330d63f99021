zeno_library(zeno_sim arrow_curve.c arrow_sweep.c body.c command.c event.c grid.c history.c timeline.c world.c
             world_arrows.c world_commands.c world_hash.c world_push.c world_queue.c world_skills.c world_step.c)
target_link_libraries(zeno_sim PUBLIC zeno_controller m)
