zeno_library(zeno_soak builder.c crossing.c distance.c judge.c levels.c mover_judge.c movers.c reference.c round.c
  threshold.c trace.c trail.c)
target_link_libraries(zeno_soak PUBLIC zeno_map zeno_settings zeno_sim)

zeno_program(zeno-soak main.c)
target_link_libraries(zeno-soak PRIVATE zeno_soak zeno_program)
add_test(NAME quick-soak COMMAND zeno-soak --steps 600000)
add_test(NAME quick-soak-thresholds COMMAND zeno-soak --level thresholds --steps 300000)
add_test(NAME quick-soak-movers COMMAND zeno-soak --level movers --steps 200000)

# Rounds that reach rare corners: falls off a rim that are, or are not, worth making, walks between edges or along a
# crease, and steps beside a bank, on a hill or just too high.
foreach(round mixed:321 crags:1003 crags:2239 boxes:4925 crags:6499 mixed:6825 stairs:20572 mixed:22145 stairs:22780
              mixed:29513 long-triangles:700145 mixed:700298 mixed:700568 long-triangles:800315 thresholds:1044
              thresholds:1356 thresholds:1362 thresholds:1377 thresholds:2079 thresholds:2104 thresholds:500559
              thresholds:500609 thresholds:700009 thresholds:700129 thresholds:800379 thresholds:800469
              thresholds:800899 thresholds:800979 thresholds:3016 thresholds:3133 thresholds:3154
              thresholds:3198 thresholds:3250 thresholds:3402 thresholds:3465 thresholds:3489 wedges:900140
              long-triangles:900335 crags:900336 mixed:901148 mixed:1001508
              corners:1100731 mixed:1300838 slivers:2000512 slivers:2102112
              slivers:2102422 thresholds:2201259 boxes:2201804
              thresholds:2300299 thresholds:2300629 thresholds:2400549)
  string(REPLACE ":" ";--seed;" level_and_seed ${round})
  add_test(NAME soak-${round} COMMAND zeno-soak --steps 10000 --level ${level_and_seed})
endforeach()

zeno_suite(soak SOURCES judge_test.c LIBRARIES zeno_soak)
