zeno_library(zeno_scenario checks.c mode_output.c playback.c scenario.c scenario_file.c script.c script_game.c trace.c)
target_link_libraries(zeno_scenario PUBLIC zeno_map zeno_mode zeno_rules_json)
