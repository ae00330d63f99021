zeno_library(zeno_soak builder.c crossing.c distance.c judge.c levels.c reference.c round.c threshold.c trace.c trail.c)
target_link_libraries(zeno_soak PUBLIC zeno_map zeno_settings)

zeno_program(zeno-soak main.c)
target_link_libraries(zeno-soak PRIVATE zeno_soak zeno_program)
add_test(NAME quick-soak COMMAND zeno-soak --steps 600000)
add_test(NAME quick-soak-thresholds COMMAND zeno-soak --level thresholds --steps 300000)

# Rounds that reach rare corners: falls off a rim that are, or are not, worth making, and two between edges.
foreach(round mixed:321 crags:1003 crags:2239 boxes:4925 crags:6499 mixed:6825 stairs:20572 mixed:22145 stairs:22780
              mixed:29513)
  string(REPLACE ":" ";--seed;" level_and_seed ${round})
  add_test(NAME soak-${round} COMMAND zeno-soak --steps 10000 --level ${level_and_seed})
endforeach()

zeno_suite(soak SOURCES judge_test.c LIBRARIES zeno_soak)
