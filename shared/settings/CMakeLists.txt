zeno_library(zeno_settings mode_config.c secret_text.c settings.c settings_output.c settings_sources.c)
target_link_libraries(zeno_settings PUBLIC zeno_rules_json PRIVATE PkgConfig::SODIUM)
