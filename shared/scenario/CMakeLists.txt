zeno_library(zeno_scenario scenario.c scenario_file.c script.c trace.c)
target_link_libraries(zeno_scenario PUBLIC zeno_map zeno_mode zeno_rules_json)
