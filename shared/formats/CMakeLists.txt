# The first line is all that a client needs, and uses no cJSON.
zeno_library(zeno_formats
  body_text.c kinds.c map.c option.c rule_codec.c rule_table.c
  arena.c file.c geometry.c json.c json_text.c json_values.c map_file.c map_json.c mode_config.c rules_json.c
  scenario_file.c script.c secret_text.c settings.c settings_output.c settings_sources.c spelling.c)
target_link_libraries(zeno_formats PUBLIC zeno_base zeno_sim PRIVATE PkgConfig::CJSON PkgConfig::SODIUM m)

# Apart, because running a scenario needs the game mode, which itself needs maps.
zeno_library(zeno_scenario scenario.c trace.c)
target_link_libraries(zeno_scenario PUBLIC zeno_formats zeno_mode)
