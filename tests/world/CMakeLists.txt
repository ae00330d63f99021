zeno_suite(world
  SOURCES stage.c test_arrows.c test_brains.c test_commands.c test_freeze_law.c test_geometry.c
          test_lag_compensation.c test_match.c test_skills.c
          test_cover.c test_bubbles.c test_bubble_arrows.c bubble_stage.c
          yard.c test_crushing.c test_movers.c
  LIBRARIES zeno_mode zeno_brains)
