zeno_library(zeno_rules kinds.c option.c parameters.c rule_table.c rules_output.c)
target_include_directories(zeno_rules PUBLIC ../include)
target_link_libraries(zeno_rules PUBLIC zeno_base PRIVATE m)

# Apart, so that a client links no JSON parser.
zeno_library(zeno_rules_json rules_json.c)
target_link_libraries(zeno_rules_json PUBLIC zeno_json zeno_rules)
