zeno_library(zeno_rules kinds.c option.c rule_codec.c rule_table.c rules_json.c)
target_link_libraries(zeno_rules PUBLIC zeno_base zeno_json zeno_sim PRIVATE zeno_settings)
